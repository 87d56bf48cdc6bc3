package dev.partload.job;

import dev.partload.job.rows.RowDecoder;
import dev.partload.table.Values;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.io.BytesWritable;

/** One record of the shuffle. */
record Block(BytesWritable key, BytesWritable value) {
  String partition() {
    return ShuffleKey.partition(key);
  }

  List<String> rows() throws IOException, InterruptedException {
    List<String> rows = new ArrayList<>();
    RowDecoder decoder =
        new RowDecoder(
            TestJob.STORED,
            batch -> {
              for (int row = 0; row < batch.size; row++) {
                rows.add(Values.row(batch.cols, TestJob.STORED, row).toString());
              }
            });
    decoder.add(value.getBytes(), 0, value.getLength());
    decoder.flush();
    return rows;
  }
}
