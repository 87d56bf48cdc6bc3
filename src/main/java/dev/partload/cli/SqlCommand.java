package dev.partload.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.partload.io.Messages;
import dev.partload.io.UsageException;
import dev.partload.sql.Clauses;
import dev.partload.sql.Script;
import dev.partload.sql.session.Console;
import dev.partload.sql.session.Session;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** partload sql. */
final class SqlCommand implements Command {
  private static final Flag STATEMENTS = new Flag("e", "STATEMENTS", "run these");
  private static final Flag FILE =
      new Flag("f", "FILE", "run this script; with neither, standard input");
  private static final Flag FIRST =
      new Flag("i", "FILE...", "run this script first, as for shared settings");
  private static final Flag VARIABLE =
      new Flag("hivevar", "NAME=VALUE...", "define ${hivevar:NAME}, or ${NAME}");
  private static final Flag SETTING =
      new Flag("hiveconf", "KEY=VALUE...", "as SET KEY=VALUE, which also defines ${hiveconf:KEY}");

  @Override
  public String usage() {
    return """
        sql [-e STATEMENTS | -f FILE] [options]
        Runs HiveQL that creates, fills and reads tables. The whole script is parsed first,
        and it stops at the first error. Only rows go to standard output.""";
  }

  @Override
  public List<Flag.Group> flags() {
    return List.of(new Flag.Group("Script", STATEMENTS, FILE, FIRST, VARIABLE, SETTING));
  }

  @Override
  public List<String> examples() {
    return List.of(
        "sql -f nightly.hql --hivevar day=2024-03-05",
        "sql -e 'SHOW PARTITIONS trips; SELECT * FROM trips LIMIT 5'");
  }

  @Override
  public boolean showsProperties() {
    return true;
  }

  @Override
  public void run(Invocation call) throws IOException {
    ParsedOptions arguments = call.arguments();
    arguments.refuseOperands();
    arguments.refuseTogether(STATEMENTS, FILE);
    Configuration conf = call.conf();
    assignments(arguments, SETTING).forEach(conf::set);
    Script script = new Script(assignments(arguments, VARIABLE), conf);
    for (String file : arguments.values(FIRST)) {
      script.add(file, read(file, conf));
    }
    if (arguments.has(FILE)) {
      script.add(arguments.required(FILE), read(arguments.required(FILE), conf));
    } else {
      script.add(
          "",
          arguments.has(STATEMENTS)
              ? arguments.required(STATEMENTS)
              : text("Standard input", call.terminal().in()));
    }
    try (ProgressDisplay progress = new ProgressDisplay(call.terminal());
        Session session =
            new Session(
                conf,
                call.catalog(),
                new Console(call.terminal().out(), call.terminal().outIsScreen(), progress),
                Clauses::expression)) {
      script.run(session);
    }
  }

  private static Map<String, String> assignments(ParsedOptions arguments, Flag flag) {
    Map<String, String> values = new LinkedHashMap<>();
    for (String assignment : arguments.values(flag)) {
      int equals = assignment.indexOf('=');
      if (equals < 1) {
        throw new UsageException(
            flag + " takes NAME=VALUE, not " + Messages.quote(assignment) + ".");
      }
      values.put(assignment.substring(0, equals), assignment.substring(equals + 1));
    }
    return values;
  }

  /** As with Hive, a name with no scheme is a local file even on a cluster. */
  private static String read(String name, Configuration conf) throws IOException {
    boolean remote = name.contains("://");
    try (InputStream in =
        remote
            ? new Path(name).getFileSystem(conf).open(new Path(name))
            : new FileInputStream(name)) {
      return text(name, in);
    } catch (FileNotFoundException e) {
      throw new UsageException("Cannot read the script " + e.getMessage() + ". Check the path.", e);
    }
  }

  private static String text(String name, InputStream in) throws IOException {
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(in.readAllBytes())).toString();
    } catch (CharacterCodingException e) {
      throw new UsageException(
          name + " is not UTF-8. Convert it, as with iconv -f GBK -t UTF-8.", e);
    }
  }
}
