package dev.partload.load;

import dev.partload.input.RangeSummary;
import dev.partload.input.Reject;
import dev.partload.io.Failures;
import dev.partload.io.Locations;
import dev.partload.io.Sharing;
import dev.partload.job.input.RangeReport;
import dev.partload.job.input.RejectSpool;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;

/** Writes a load's bad rows twice: with their places and reasons, and as they came, for mending. */
final class RejectFiles {
  private static final int EXAMPLES = 5;
  private static final int INSPECTED = 1000;
  private static final int MODE_AND_STICKY_BIT = 01777;
  private static final int BUFFER = 64 << 10;

  private final Configuration conf;
  private final Path folder;
  private final Consumer<Reject> inspector;
  private int inspected;
  private final FileSystem fs;
  private final List<FSDataOutputStream> files = new ArrayList<>();
  private final Map<String, Records> recordsByHeader = new HashMap<>();
  private final List<Path> recordPaths = new ArrayList<>();
  private final List<String> examples = new ArrayList<>();

  private record Records(OutputStream out, byte[] footer) {}

  private RejectFiles(Configuration conf, Path folder, Consumer<Reject> inspector)
      throws IOException {
    this.inspector = inspector;
    this.conf = conf;
    this.folder = folder;
    fs = folder.getFileSystem(conf);
  }

  /** The inspector is shown the first thousand. */
  static Rejects write(Configuration conf, JobOutcome run, Path folder, Consumer<Reject> inspector)
      throws IOException {
    RejectFiles writer = new RejectFiles(conf, folder, inspector);
    try {
      return writer.write(run);
    } catch (IOException e) {
      throw new IOException(
          "Cannot keep the bad rows in "
              + Locations.shown(folder)
              + ", so nothing was loaded. Name another folder with --rejects. The cause: "
              + Failures.describe(e),
          e);
    } finally {
      IOUtils.closeQuietly(writer.files.toArray(new Closeable[0]));
    }
  }

  private Rejects write(JobOutcome run) throws IOException {
    makeForAllUsers(folder.getParent());
    // The rows are as private as the table's, whose readers are not known here.
    FileSystem.mkdirs(fs, folder, new FsPermission((short) 0700));
    Path reasons = new Path(folder, "rejects.jsonl");
    OutputStream out = create(reasons);
    for (RangeReport range : run.ranges()) {
      if (range.rejects().count() > 0) {
        copy(range, run.firstLine(range), out);
      }
    }
    out.flush();
    for (Records records : recordsByHeader.values()) {
      records.out().write(records.footer());
      records.out().flush();
    }
    for (FSDataOutputStream file : files) {
      file.hsync();
      file.close();
    }
    return new Rejects(reasons, recordPaths, examples);
  }

  /** Whoever may write beside it may write in it, not only the first user who had a bad row. */
  private void makeForAllUsers(Path parent) throws IOException {
    if (!Locations.isOnS3(parent) && !fs.exists(parent)) {
      fs.mkdirs(parent);
      Sharing.share(fs, parent, fs.getFileStatus(parent.getParent()), MODE_AND_STICKY_BIT);
    }
  }

  private void copy(RangeReport range, long firstLine, OutputStream reasons) throws IOException {
    String file = range.range().source().file().name();
    OutputStream records = records(Objects.requireNonNull(range.summary()));
    byte[] jsonStart = RejectSpool.Entry.jsonStart(file);
    Path spool = range.rejects().spool();
    try (FSDataInputStream raw = spool.getFileSystem(conf).open(spool)) {
      raw.seek(range.rejects().offset());
      DataInputStream in = new DataInputStream(new BufferedInputStream(raw, BUFFER));
      for (long i = 0; i < range.rejects().count(); i++) {
        RejectSpool.Entry reject = RejectSpool.Entry.read(in);
        reject.writeJson(jsonStart, firstLine, reasons);
        records.write(reject.record());
        if (inspected < INSPECTED) {
          inspected++;
          inspector.accept(reject.toReject());
        }
        if (examples.size() < EXAMPLES) {
          examples.add(reject.toReject().describe(Locations.shown(file), firstLine));
        }
      }
    }
  }

  /** Inputs with one header share a file. */
  private OutputStream records(RangeSummary range) throws IOException {
    String key = HexFormat.of().formatHex(range.header());
    Records records = recordsByHeader.get(key);
    if (records == null) {
      Path path =
          new Path(
              folder,
              "records" + (recordPaths.isEmpty() ? "" : "-" + (recordPaths.size() + 1)) + ".txt");
      records = new Records(create(path), range.footer());
      records.out().write(range.header());
      recordPaths.add(path);
      recordsByHeader.put(key, records);
    }
    return records.out();
  }

  private OutputStream create(Path path) throws IOException {
    FSDataOutputStream file = fs.create(path, false);
    files.add(file);
    return new BufferedOutputStream(file, BUFFER);
  }
}
