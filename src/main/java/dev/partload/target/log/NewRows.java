package dev.partload.target.log;

import dev.partload.io.InputFile;
import dev.partload.target.Delivery;
import dev.partload.target.FileOrigins;
import dev.partload.target.InputSelection;
import dev.partload.target.RunList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/**
 * The data files of a commit under their final names, with the inputs that their rows came from.
 */
public record NewRows(List<OriginsFile.Entry> files, boolean hasOrigins) {
  public static final NewRows NONE = new NewRows(List.of(), false);

  private static final FileOrigins UNKNOWN =
      new FileOrigins(FileOrigins.Order.UNKNOWN, new RunList(List.of()));

  /** A data file, which the job wrote to this path. */
  public record NewFile(Path written, String partition, String name, long rows) {}

  /** If any origins are known, it has only the files whose origins are. */
  public static NewRows of(List<NewFile> written, Map<Path, FileOrigins> origins) {
    List<OriginsFile.Entry> files = new ArrayList<>();
    for (NewFile file : written) {
      if (origins.isEmpty() || origins.containsKey(file.written())) {
        files.add(
            new OriginsFile.Entry(
                file.partition(),
                file.name(),
                file.rows(),
                origins.getOrDefault(file.written(), UNKNOWN)));
      }
    }
    return new NewRows(files, !origins.isEmpty());
  }

  /** For each input that gave rows. Where the job could not tell, any file may have them. */
  public Map<String, Delivery.Witness> witnesses(InputSelection selection, String token) {
    Map<String, Delivery.Witness> witnesses = new HashMap<>();
    for (OriginsFile.Entry file : files) {
      Delivery.Witness witness = new Delivery.Witness(file.partition(), file.file());
      if (witnesses.size() == selection.toLoad().size()) {
        break;
      }
      if (!hasOrigins) {
        for (InputFile input : selection.toLoad()) {
          if (selection.texts().gaveRows(input)) {
            witnesses.put(input.name(), witness);
          }
        }
        break;
      }
      for (FileOrigins.Run run : file.origins().runs()) {
        if (run.portion().token().equals(token)) {
          witnesses.putIfAbsent(run.portion().input(), witness);
        }
      }
    }
    return witnesses;
  }

  public Optional<byte[]> bytes() {
    return hasOrigins ? Optional.of(OriginsFile.bytes(files)) : Optional.empty();
  }
}
