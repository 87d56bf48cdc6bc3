import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.DriverFactory;
import org.apache.hadoop.hive.ql.IDriver;
import org.apache.hadoop.hive.ql.session.SessionState;

/** Runs each argument as a Hive statement, and ends. Settings come from system properties. */
public final class HiveScript {
  public static void main(String[] statements) {
    // Both ends halt, because Tez's threads would keep the JVM.
    try {
      HiveConf conf = HiveSettings.create();
      SessionState.start(conf);
      for (String sql : statements) {
        try (IDriver driver = DriverFactory.newDriver(conf)) {
          driver.run(sql);
        }
      }
      Runtime.getRuntime().halt(0);
    } catch (Throwable failure) {
      failure.printStackTrace();
      Leash.die();
    }
  }
}
