package dev.partload.job.input;

import dev.partload.input.Resumption;
import dev.partload.input.SampledInput;
import dev.partload.input.SourceFile;
import dev.partload.io.InputFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The files that a job reads. One that several partitions share comes once for each.
 *
 * @param inflation the bytes of text for each byte on disk
 * @param textBytesInARow an estimate, or 0 if there is none
 * @param unsplit the numbers of the files that one mapper must read from end to end
 */
public record JobInput(
    List<SourceFile> files, double inflation, double textBytesInARow, Set<Integer> unsplit) {
  public static JobInput ofInputs(List<InputFile> inputs, SampledInput sample) {
    List<SourceFile> files = new ArrayList<>();
    for (InputFile input : inputs) {
      files.add(SourceFile.ofInput(input));
    }
    return new JobInput(files, Math.max(1, sample.inflation()), sample.bytesPerRow(), Set.of());
  }

  public static JobInput ofTable(List<SourceFile> files) {
    return new JobInput(files, 1, 0, Set.of());
  }

  public long bytes() {
    long bytes = 0;
    for (SourceFile file : files) {
      bytes += file.file().length();
    }
    return bytes;
  }

  public long textBytes() {
    return (long) (bytes() * inflation);
  }

  /** Takes where to start in each file, by its number. */
  public JobInput resumed(IntFunction<@Nullable Resumption> resumptions) {
    List<SourceFile> resumed = new ArrayList<>();
    for (SourceFile file : files) {
      resumed.add(file.resumed(resumptions.apply(resumed.size())));
    }
    return new JobInput(resumed, inflation, textBytesInARow, unsplit);
  }

  public JobInput withUnsplit(Set<Integer> fileNumbers) {
    return new JobInput(files, inflation, textBytesInARow, fileNumbers);
  }
}
