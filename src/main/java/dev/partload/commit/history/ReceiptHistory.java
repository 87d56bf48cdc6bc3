package dev.partload.commit.history;

import dev.partload.catalog.Catalog;
import dev.partload.commit.folder.TableFolder;
import dev.partload.io.InputFile;
import dev.partload.io.digest.Fingerprint;
import dev.partload.table.StoredPartition;
import dev.partload.table.Table;
import dev.partload.target.Delivery;
import dev.partload.target.FileOrigins;
import dev.partload.target.HeldFile;
import dev.partload.target.LoadHistory;
import dev.partload.target.LoadedFile;
import dev.partload.target.Portion;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The history of a Hive table: the receipts in its folder, and their index. */
public final class ReceiptHistory implements LoadHistory {
  private final TableFolder folder;
  private final ReceiptIndex index;
  private final RowLocator rows;

  public ReceiptHistory(Catalog catalog, Table table, TableFolder folder, ReceiptIndex index) {
    this.folder = folder;
    this.index = index;
    rows = new RowLocator(catalog, table, folder);
  }

  @Override
  public boolean isBlank() throws IOException {
    return folder.store().namesIfPresent(folder.index()).isEmpty();
  }

  @Override
  public void prefetch(Collection<String> names, Collection<Fingerprint> starts)
      throws IOException {
    index.fetch(names);
    index.fetch(starts.stream().map(ReceiptIndex::keyOf).toList());
  }

  @Override
  public List<LoadedFile> filedUnder(String name) throws IOException {
    return alive(index.files(name));
  }

  @Override
  public @Nullable LoadedFile restoredUnder(String name) throws IOException {
    Portion portion = null;
    for (LoadedFile file : index.files(name)) {
      portion = file.name().equals(name) && !file.wasRead() ? file.portion() : portion;
    }
    boolean wasCorrected = false;
    while (portion != null && index.sourceOf(portion) == null) {
      Portion undone = portion;
      portion = null;
      for (LoadedFile file : inputsOf(undone.token())) {
        if (file.name().equals(undone.input()) && file.delivery() != null) {
          LoadedFile.Link link = file.link();
          if (link != null && link.kind() == LoadedFile.Link.Kind.RESTATED) {
            wasCorrected = true;
            portion = link.portion();
          } else {
            portion = file.delivery().follows();
          }
        }
      }
    }
    return portion != null && wasCorrected ? index.sourceOf(portion) : null;
  }

  @Override
  public List<LoadedFile> linkedTo(LoadedFile file) throws IOException {
    return alive(index.beside(file));
  }

  @Override
  public List<LoadedFile> startingWith(Fingerprint start) throws IOException {
    return alive(index.startingWith(start));
  }

  @Override
  public List<LoadedFile> undigested() throws IOException {
    return alive(index.undigested());
  }

  @Override
  public @Nullable LoadedFile sourceOf(Portion portion) throws IOException {
    return index.sourceOf(portion);
  }

  @Override
  public @Nullable String tokenOf(String loadId) throws IOException {
    return index.token(loadId);
  }

  @Override
  public List<LoadedFile> inputsOf(String token) throws IOException {
    try {
      return ReceiptFile.inputs(folder.store(), folder.receipt(token));
    } catch (FileNotFoundException e) {
      // The load is just being finished or was abandoned, and its inputs are all in the index.
      return List.of();
    }
  }

  @Override
  public List<String> abandoned() throws IOException {
    return folder.store().namesIfPresent(folder.abandoned());
  }

  @Override
  public List<LoadedFile> gone(List<LoadedFile> files) throws IOException {
    Set<Delivery.Witness> witnesses = new HashSet<>();
    for (LoadedFile file : files) {
      if (file.delivery() != null && file.delivery().witness() != null) {
        witnesses.add(file.delivery().witness());
      }
    }
    Set<Delivery.Witness> standing = rows.standing(witnesses);
    List<LoadedFile> doubtful = new ArrayList<>();
    Set<Portion> portions = new HashSet<>();
    for (LoadedFile file : files) {
      if (file.gaveRows()
          && (file.delivery() == null || !standing.contains(file.delivery().witness()))) {
        doubtful.add(file);
        portions.addAll(portionsOf(file));
      }
    }
    Set<Portion> gone = rows.gone(portions);
    Set<Portion> fruitful = rows.fruitful(portions);
    List<LoadedFile> lost = new ArrayList<>();
    for (LoadedFile file : doubtful) {
      List<Portion> own = portionsOf(file).stream().filter(fruitful::contains).toList();
      if (!own.isEmpty() && gone.containsAll(own)) {
        lost.add(file);
      }
    }
    return lost;
  }

  @Override
  public List<HeldFile> holdersOf(Set<Portion> portions) throws IOException {
    return rows.holders(portions);
  }

  /** For those of the files whose rows are known one by one. */
  public Map<InputFile, FileOrigins> originsOf(List<StoredPartition> partitions)
      throws IOException {
    Map<InputFile, FileOrigins> origins = new HashMap<>();
    for (StoredPartition partition : partitions) {
      for (InputFile file : partition.files()) {
        FileOrigins known = rows.knownOrigins(partition.name(), file.path().getName());
        if (known != null) {
          origins.put(file, known);
        }
      }
    }
    return origins;
  }

  /** What was noted of a moved or copied file ends when the load of its text is undone. */
  private List<LoadedFile> alive(List<LoadedFile> files) throws IOException {
    List<LoadedFile> alive = new ArrayList<>(files.size());
    for (LoadedFile file : files) {
      if (file.wasRead() || index.sourceOf(file.portion()) != null) {
        alive.add(file);
      }
    }
    return alive;
  }
}
