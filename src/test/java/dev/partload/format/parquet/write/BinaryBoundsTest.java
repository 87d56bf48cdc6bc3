package dev.partload.format.parquet.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.partload.format.parquet.file.Selection;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.junit.jupiter.api.Test;

class BinaryBoundsTest {
  private static final byte[] TELLING = {0, 1, 127, -128, -1};
  private static final SchemaElement STRINGS = new SchemaElement("s").setType(Type.BYTE_ARRAY);

  private final Random random = new Random(5);

  @Test
  void stringsMayShareAStartOfAnyLength() {
    BinaryBounds bounds = new BinaryBounds(STRINGS);
    for (int round = 0; round < 2000; round++) {
      byte[] model = model(40);
      int least = random.nextInt(model.length);
      check(
          STRINGS,
          bounds,
          Arrays::compareUnsigned,
          () -> Arrays.copyOf(changed(model, least), least + random.nextInt(model.length - least)));
    }
  }

  @Test
  void decimalsSortAsSignedNumbers() {
    SchemaElement element =
        new SchemaElement("d")
            .setType(Type.FIXED_LEN_BYTE_ARRAY)
            .setType_length(16)
            .setPrecision(38);
    BinaryBounds bounds = new BinaryBounds(element);
    for (int round = 0; round < 2000; round++) {
      byte[] model = model(16);
      int least = random.nextInt(model.length);
      check(element, bounds, Comparator.comparing(BigInteger::new), () -> changed(model, least));
    }
  }

  @Test
  void onlyALongBoundIsLeftOut() {
    BinaryBounds bounds = new BinaryBounds(STRINGS);
    byte[] longOne = new byte[5000];
    Arrays.fill(longOne, (byte) 1);
    Statistics outer = new Statistics();
    Statistics inner = new Statistics();

    bounds.widen(page(STRINGS, List.of(longOne, longOne, new byte[] {0})));
    bounds.moveTo(outer);
    bounds.widen(page(STRINGS, List.of(longOne, longOne, new byte[] {0}, new byte[] {2})));
    bounds.moveTo(inner);

    assertThat(outer.isSetMax_value()).isFalse();
    assertThat(inner.getMax_value()).containsExactly(2);
  }

  private void check(
      SchemaElement element,
      BinaryBounds bounds,
      Comparator<byte[]> order,
      Supplier<byte[]> values) {
    List<byte[]> all = new ArrayList<>();
    while (all.size() < 6) {
      List<byte[]> some = Stream.generate(values).limit(random.nextInt(5)).toList();
      bounds.widen(page(element, some));
      all.addAll(some);
    }
    Statistics found = new Statistics();
    bounds.moveTo(found);
    assertThat(found.getMin_value()).isEqualTo(Collections.min(all, order));
    assertThat(found.getMax_value()).isEqualTo(Collections.max(all, order));
  }

  private byte[] model(int length) {
    byte[] model = new byte[length];
    for (int at = 0; at < length; at++) {
      model[at] = TELLING[random.nextInt(TELLING.length)];
    }
    return model;
  }

  private byte[] changed(byte[] model, int from) {
    byte[] value = model.clone();
    value[from + random.nextInt(model.length - from)] = TELLING[random.nextInt(TELLING.length)];
    return value;
  }

  private static BinaryValues page(SchemaElement element, List<byte[]> values) {
    BinaryValues page = new BinaryValues(element, 1 << 20);
    BytesColumnVector vector = new BytesColumnVector(1);
    Selection first = new Selection(vector, new int[1], 0, 1, true);
    for (byte[] value : values) {
      vector.setRef(0, value, 0, value.length);
      page.add(first, page.bytesOf(first));
    }
    return page;
  }
}
