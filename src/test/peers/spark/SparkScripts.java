import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.util.Base64;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Spark, inside this JVM. Each line of input is a script: statements in Base64, with spaces
 * between. The answer is a "row" line for each row, then an "ok" or an "error" line.
 */
public final class SparkScripts {
  private static final PrintStream ANSWERS = System.out;

  public static void main(String[] args) {
    System.setOut(System.err);
    ProcessHandle.current().parent().orElseThrow().onExit().thenRun(Leash::die);
    try {
      serve(SparkSql.start());
    } catch (Throwable failure) {
      failure.printStackTrace();
    }
    Leash.die();
  }

  private static void serve(SparkSession spark) throws IOException {
    ANSWERS.println("ready");
    BufferedReader scripts = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String script = scripts.readLine(); script != null; script = scripts.readLine()) {
      run(spark, script);
    }
  }

  private static void run(SparkSession spark, String script) {
    for (String encoded : script.split(" ")) {
      String sql = new String(Base64.getDecoder().decode(encoded), UTF_8);
      try {
        for (Row row : spark.sql(sql).collectAsList()) {
          answer("row", row.mkString("\t"));
        }
      } catch (Exception | LinkageError e) {
        e.printStackTrace();
        answer("error", e + "\nin: " + sql);
        return;
      }
    }
    answer("ok", "");
  }

  private static void answer(String kind, String text) {
    ANSWERS.println(kind + " " + Base64.getEncoder().encodeToString(text.getBytes(UTF_8)));
  }
}
