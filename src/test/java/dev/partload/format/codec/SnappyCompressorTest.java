package dev.partload.format.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.partload.table.value.ByteBuilder;
import io.airlift.compress.snappy.SnappyDecompressor;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.xerial.snappy.Snappy;

class SnappyCompressorTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 127, 128, 16_384, 65_535, 65_536, 65_537, 131_072, 262_145, 700_000})
  void twoDecodersRestoreEveryLength(int length) throws IOException {
    byte[] mixed = uuids(length);
    Arrays.fill(mixed, length / 3, length / 2, (byte) 7);
    for (byte[] raw : new byte[][] {uuids(length), new byte[length], mixed}) {
      byte[] packed = compress(raw);
      byte[] restored = new byte[length];
      new SnappyDecompressor().decompress(packed, 0, packed.length, restored, 0, length);

      assertThat(Arrays.mismatch(restored, raw)).isNegative();
      assertThat(Arrays.mismatch(Snappy.uncompress(packed), raw)).isNegative();
    }
  }

  @Test
  void whatShrinksWellIsAboutAsTheLibraryMakesIt() throws IOException {
    for (int rows : new int[] {0, 1000, 50_000}) {
      byte[] raw = "one row, like the others\n".repeat(rows).getBytes(UTF_8);

      assertThat(compress(raw).length).isCloseTo(Snappy.compress(raw).length, withinPercentage(1));
    }
  }

  @Test
  void whatHardlyShrinksGrowsByLessThanATenth() throws IOException {
    byte[] raw = uuids(1 << 20);
    int library = Snappy.compress(raw).length;

    assertThat(compress(raw).length).isStrictlyBetween(library, library + library / 10);
  }

  @Test
  void aShortBlockGrowsAsLittle() throws IOException {
    byte[] raw = uuids(60_000);
    int library = Snappy.compress(raw).length;

    assertThat(compress(raw).length).isStrictlyBetween(library, library + library / 10);
  }

  /** With bytes before the input and before the output, which must be left alone. */
  private static byte[] compress(byte[] raw) throws IOException {
    byte[] shifted = new byte[raw.length + 5];
    System.arraycopy(raw, 0, shifted, 5, raw.length);
    ByteBuilder out = new ByteBuilder(0);
    out.write(-1);
    Compressors.snappy().compress(shifted, 5, raw.length, out);
    assertThat(out.array()[0]).isEqualTo((byte) -1);
    return Arrays.copyOfRange(out.array(), 1, out.size());
  }

  /** As a plain page of Parquet holds them. */
  private static byte[] uuids(int length) {
    Random random = new Random(length);
    StringBuilder text = new StringBuilder();
    while (text.length() < length) {
      text.append("$\0\0\0").append(new UUID(random.nextLong(), random.nextLong()));
    }
    return text.substring(0, length).getBytes(UTF_8);
  }
}
