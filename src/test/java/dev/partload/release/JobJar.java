package dev.partload.release;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.partload.testing.Cluster;
import dev.partload.testing.Metastore;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;

/** The built job jar on the shared cluster and metastore, at work on one table of its own. */
final class JobJar {
  static final String FILE =
      java.nio.file.Path.of("target/partload.jar").toAbsolutePath().toString();

  private static final Duration PATIENCE = Duration.ofMinutes(5);

  private final Cluster cluster = Cluster.shared();
  private final String name;

  JobJar(String name) throws IOException {
    this.name = name;
  }

  String table() {
    return "on_yarn." + name;
  }

  Path input() {
    return new Path(cluster.uri() + "/landing/" + name + ".csv");
  }

  Path location() {
    return new Path(cluster.uri() + "/on_yarn/" + name);
  }

  FileSystem fs() throws IOException {
    return cluster.fileSystem();
  }

  ProcessBuilder command(String... words) throws IOException {
    List<String> line = new ArrayList<>(List.of(FILE));
    line.addAll(List.of(words));
    line.addAll(List.of("--metastore", Metastore.shared().uri()));
    return cluster.hadoopJar(line);
  }

  /** Loads the input with so many mappers and reducers, and creates the table. */
  ProcessBuilder load(int mappers, int reducers, String... more) throws IOException {
    long splitBytes = fs().getFileStatus(input()).getLen() / mappers + 1;
    ProcessBuilder load =
        command(
            "load",
            "--table",
            table(),
            "--create",
            "--location",
            location().toString(),
            "--columns",
            Orders.COLUMNS,
            "--partition",
            "city",
            input().toString(),
            "-D",
            "mapreduce.input.fileinputformat.split.maxsize=" + splitBytes,
            "-D",
            "mapreduce.job.reduces=" + reducers,
            "-D",
            "mapreduce.jobhistory.jhist.format=json");
    load.command().addAll(List.of(more));
    return load;
  }

  /** The events that the application master recorded for the job that this output names. */
  String history(String output) throws IOException, InterruptedException {
    return recorded(output, "-.*\\.jhist");
  }

  /** The configuration of that job, as the history server shows it to anyone. */
  String storedConfiguration(String output) throws IOException, InterruptedException {
    return recorded(output, "_conf\\.xml");
  }

  private String recorded(String output, String ending) throws IOException, InterruptedException {
    String job =
        Pattern.compile("job_\\d+_\\d+")
            .matcher(output)
            .results()
            .findFirst()
            .orElseThrow()
            .group();
    while (true) {
      String file =
          awaitFile(new Path("/tmp/hadoop-yarn/staging/history"), ".*/" + job + ending).group();
      try (InputStream in = fs().open(new Path(file))) {
        return new String(in.readAllBytes(), UTF_8);
      } catch (FileNotFoundException e) {
        // The history server has just filed it elsewhere.
      }
    }
  }

  /** Waits for a file under a folder whose whole path matches. */
  MatchResult awaitFile(Path folder, String regex) throws IOException, InterruptedException {
    Pattern pattern = Pattern.compile(regex);
    FileSystem fs = fs();
    for (Instant end = Instant.now().plus(PATIENCE);
        Instant.now().isBefore(end);
        Thread.sleep(100)) {
      try {
        for (RemoteIterator<LocatedFileStatus> files = fs.listFiles(folder, true);
            files.hasNext(); ) {
          Matcher path = pattern.matcher(files.next().getPath().toString());
          if (path.matches()) {
            return path;
          }
        }
      } catch (FileNotFoundException e) {
        // A folder is not there yet, or moved while it was being listed.
      }
    }
    throw new AssertionError("No file under " + folder + " came to match " + regex);
  }
}
