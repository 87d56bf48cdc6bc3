package dev.partload.io.local;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The file is long enough to be mapped, in several stretches. */
class LocalInputTest {
  private static final int MB = 1 << 20;
  private final byte[] content = new byte[40 * MB + 17];
  private Path file;

  @BeforeEach
  void write(@TempDir Path folder) throws IOException {
    new Random(1).nextBytes(content);
    file = Files.write(folder.resolve("large"), content);
  }

  @Test
  void readsEveryByteAlsoAfterASeekBack() throws IOException {
    try (LocalInput in = open()) {
      assertThat(Arrays.mismatch(in.readAllBytes(), content)).isNegative();
      in.seek(5);
      assertThat(in.readNBytes(100)).isEqualTo(Arrays.copyOfRange(content, 5, 105));
    }
  }

  @Test
  void endsWhereTheFileIsCutWhileItIsRead() throws IOException {
    try (LocalInput in = open();
        RandomAccessFile other = new RandomAccessFile(file.toFile(), "rw")) {
      in.readNBytes(6 * MB);
      other.setLength(6 * MB + 3);
      assertThat(in.readAllBytes()).isEqualTo(Arrays.copyOfRange(content, 6 * MB, 6 * MB + 3));
      other.setLength(0);
      assertThat(in.read()).isEqualTo(-1);
    }
  }

  @Test
  void readsOnIntoWhatIsAppended() throws IOException {
    try (LocalInput in = open()) {
      in.readNBytes(content.length);
      Files.write(file, new byte[] {1, 2}, StandardOpenOption.APPEND);
      assertThat(in.readAllBytes()).containsExactly(1, 2);
    }
  }

  private LocalInput open() throws IOException {
    return new LocalInput(new RandomAccessFile(file.toFile(), "r"));
  }
}
