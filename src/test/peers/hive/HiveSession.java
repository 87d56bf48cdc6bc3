import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.common.io.SessionStream;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.IDriver;
import org.apache.hadoop.hive.ql.processors.CommandProcessor;
import org.apache.hadoop.hive.ql.processors.CommandProcessorFactory;
import org.apache.hadoop.hive.ql.session.SessionState;

/**
 * Hive 4.1 on Tez, inside this JVM. Each line of input is a script: statements in Base64, with
 * spaces between. The answer is a "row" line for each row, then an "ok" or an "error" line.
 */
public final class HiveSession {
  private static final PrintStream ANSWERS = System.out;

  private final HiveConf conf = HiveSettings.create();
  private final SessionState state = new SessionState(conf);
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();

  public static void main(String[] args) {
    System.setOut(System.err);
    ProcessHandle.current().parent().orElseThrow().onExit().thenRun(Leash::die);
    try {
      new HiveSession().serve();
    } catch (Throwable failure) {
      failure.printStackTrace();
    }
    Leash.die();
  }

  private void serve() throws Exception {
    state.out = new SessionStream(printed, true, "UTF-8");
    state.err = new SessionStream(System.err, true, "UTF-8");
    state.info = state.err;
    SessionState.start(state);
    HiveConf initial = new HiveConf(conf);
    ANSWERS.println("ready");
    BufferedReader scripts = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String script = scripts.readLine(); script != null; script = scripts.readLine()) {
      run(script);
      restore(initial);
    }
  }

  private void run(String script) {
    for (String encoded : script.split(" ")) {
      String sql = new String(Base64.getDecoder().decode(encoded), UTF_8).strip();
      try {
        execute(sql);
      } catch (Exception | LinkageError e) {
        e.printStackTrace();
        answer("error", describe(e) + "\nin: " + sql);
        return;
      }
    }
    answer("ok", "");
  }

  private void execute(String sql) throws Exception {
    String[] words = sql.split("\\s+");
    try (CommandProcessor processor = CommandProcessorFactory.get(words, conf)) {
      if (processor instanceof IDriver driver) {
        driver.run(sql);
        List<String> rows = new ArrayList<>();
        while (driver.getResults(rows)) {
          rows.forEach(row -> answer("row", row));
          rows.clear();
        }
      } else { // SET, DFS and the like, which print for themselves
        printed.reset();
        processor.run(sql.substring(words[0].length()).trim());
        printed.toString(UTF_8).lines().forEach(line -> answer("row", line));
      }
    }
  }

  /** Undoes SET and USE, so that one test cannot change what another sees. */
  private void restore(HiveConf initial) {
    for (String key : state.getOverriddenConfigurations().keySet()) {
      if (initial.getRaw(key) == null) {
        conf.unset(key);
      } else {
        conf.set(key, initial.getRaw(key));
      }
    }
    state.getOverriddenConfigurations().clear();
    state.getHiveVariables().clear();
    state.setCurrentDatabase("default");
  }

  private static void answer(String kind, String text) {
    ANSWERS.println(kind + " " + Base64.getEncoder().encodeToString(text.getBytes(UTF_8)));
  }

  /** The message and its root cause on one line, without the stack traces that Tez embeds. */
  private static String describe(Throwable error) {
    Throwable root = error;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    String message = String.valueOf(error.getMessage());
    if (!message.contains(String.valueOf(root.getMessage()))) {
      message += "\n" + root;
    }
    return message
        .lines()
        .filter(line -> !line.startsWith("\tat ") && !line.startsWith("\t..."))
        .distinct()
        .collect(Collectors.joining(" | "));
  }
}
