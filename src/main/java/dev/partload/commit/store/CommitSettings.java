package dev.partload.commit.store;

import dev.partload.io.UsageException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;

/**
 * The properties that tune a commit.
 *
 * @param lockTimeout how long a holder on HDFS may be silent before it loses the lock
 * @param lockWait how long to wait for a holder that is alive
 * @param stagingTimeout how long a load on HDFS may be silent before its staging is removed
 * @param retryPause the wait before the third try; each later one is twice as long
 */
public record CommitSettings(
    int threads,
    Duration lockTimeout,
    Duration lockWait,
    Duration stagingTimeout,
    Duration retryPause,
    String stagingDir) {
  public static final String THREADS = "partload.commit.threads";
  public static final String LOCK_TIMEOUT = "partload.lock.timeout";
  public static final String LOCK_WAIT = "partload.lock.wait";
  public static final String STAGING_TIMEOUT = "partload.staging.timeout";
  public static final String RETRY_PAUSE = "partload.commit.retry.pause";
  public static final String STAGING_DIR = "hive.exec.stagingdir";

  public static CommitSettings of(Configuration conf) {
    try {
      return new CommitSettings(
          Math.max(1, conf.getInt(THREADS, 16)),
          duration(conf, LOCK_TIMEOUT, 60),
          duration(conf, LOCK_WAIT, 3600),
          duration(conf, STAGING_TIMEOUT, 600),
          duration(conf, RETRY_PAUSE, 1),
          conf.getTrimmed(STAGING_DIR, ".hive-staging"));
    } catch (NumberFormatException e) {
      throw new UsageException(
          THREADS
              + " takes a number, and "
              + String.join(", ", LOCK_TIMEOUT, LOCK_WAIT, STAGING_TIMEOUT, RETRY_PAUSE)
              + " take times such as 30s or 5m. "
              + e.getMessage(),
          e);
    }
  }

  private static Duration duration(Configuration conf, String key, long usualSeconds) {
    return Duration.ofMillis(
        conf.getTimeDuration(key, usualSeconds, TimeUnit.SECONDS, TimeUnit.MILLISECONDS));
  }
}
