package dev.partload.cli.hadoop;

import java.lang.reflect.Field;
import org.apache.hadoop.metrics2.MetricsSink;
import org.apache.hadoop.metrics2.MetricsSource;
import org.apache.hadoop.metrics2.MetricsSystem;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;
import org.apache.hadoop.metrics2.lib.MetricsAnnotations;
import org.apache.hadoop.metrics2.lib.MetricsRegistry;
import org.apache.hadoop.metrics2.lib.MutableGaugeInt;
import org.apache.hadoop.metrics2.lib.MutableGaugeLong;
import org.apache.hadoop.metrics2.lib.MutableRate;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/**
 * Takes the place of Hadoop's metrics for daemons, whose start, with JMX, is a tenth of a second.
 */
final class NoMetrics extends MetricsSystem {
  static void install() {
    DefaultMetricsSystem.setInstance(new NoMetrics());
  }

  @Override
  public MetricsSystem init(String prefix) {
    return this;
  }

  /** A source counts on this to fill its annotated fields. */
  @Override
  public <T> T register(String name, String description, T source) {
    if (!fillByType(source)) {
      MetricsAnnotations.newSourceBuilder(source);
    }
    return source;
  }

  @Override
  public <T extends MetricsSink> T register(String name, String description, T sink) {
    return sink;
  }

  @Override
  public void register(Callback callback) {}

  @Override
  public void unregisterSource(String name) {}

  @Override
  public @Nullable MetricsSource getSource(String name) {
    return null;
  }

  @Override
  public void publishMetricsNow() {}

  @Override
  public boolean shutdown() {
    return true;
  }

  @Override
  public void start() {}

  @Override
  public void stop() {}

  @Override
  public void startMetricsMBeans() {}

  @Override
  public void stopMetricsMBeans() {}

  @Override
  public String currentConfig() {
    return "";
  }

  /** The source that every run has needs no more, and reading the first annotation takes 20 ms. */
  private static boolean fillByType(Object source) {
    if (source.getClass().getEnclosingClass() != UserGroupInformation.class) {
      return false;
    }
    MetricsRegistry registry = new MetricsRegistry("unread");
    try {
      for (Field field : source.getClass().getDeclaredFields()) {
        Object metric = metricFor(field, registry);
        if (metric != null) {
          field.setAccessible(true);
          field.set(source, metric);
        }
      }
      return true;
    } catch (IllegalAccessException e) {
      return false;
    }
  }

  private static @Nullable Object metricFor(Field field, MetricsRegistry registry) {
    String name = field.getName();
    if (field.getType() == MutableRate.class) {
      return registry.newRate(name);
    }
    if (field.getType() == MutableGaugeInt.class) {
      return registry.newGauge(name, name, 0);
    }
    return field.getType() == MutableGaugeLong.class ? registry.newGauge(name, name, 0L) : null;
  }
}
