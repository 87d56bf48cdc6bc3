package dev.partload.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.partload.io.Failures;
import dev.partload.io.Messages;
import dev.partload.io.UsageException;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** The properties of a REST catalog. They may be secret, so they never join Hadoop's. */
public final class RestProperties {
  private static final Map<String, String> VARIABLES =
      Map.of("token", "PARTLOAD_CATALOG_TOKEN", "credential", "PARTLOAD_CATALOG_CREDENTIAL");
  private static final String FROM_VARIABLE = "env:";

  private RestProperties() {}

  /** From the environment, the file and the options, each of which overrides those before it. */
  public static Map<String, String> of(
      Map<String, String> environment, @Nullable String file, List<String> settings) {
    Map<String, String> properties = new HashMap<>();
    VARIABLES.forEach(
        (key, variable) -> {
          if (environment.containsKey(variable)) {
            properties.put(key, FROM_VARIABLE + variable);
          }
        });
    if (file != null) {
      properties.putAll(read(file));
    }
    for (String setting : settings) {
      int equals = setting.indexOf('=');
      if (equals < 1) {
        throw new UsageException("--catalog-property takes KEY=VALUE, as in scope=catalog.");
      }
      properties.put(setting.substring(0, equals), setting.substring(equals + 1));
    }
    properties.replaceAll((key, value) -> resolved(key, value, environment));
    return properties;
  }

  /** Iceberg would pass over a variable that is not set. */
  private static String resolved(String key, String value, Map<String, String> environment) {
    if (!value.startsWith(FROM_VARIABLE)) {
      return value;
    }
    String variable = value.substring(FROM_VARIABLE.length());
    String found = environment.getOrDefault(variable, "").strip();
    if (found.isEmpty()) {
      throw new UsageException(
          "The catalog's property "
              + Messages.quote(key)
              + " is to come from the variable "
              + Messages.quote(variable)
              + ", which is empty. Set it.");
    }
    return found;
  }

  private static Map<String, String> read(String file) {
    Properties stored = new Properties();
    try (Reader text = Files.newBufferedReader(Path.of(file), UTF_8)) {
      stored.load(text);
    } catch (IOException | IllegalArgumentException e) {
      throw new UsageException(
          "--catalog-config: cannot read "
              + Messages.printable(file + ": " + Failures.describe(e))
              + " It takes a file with lines such as token=...",
          e);
    }
    Map<String, String> properties = new HashMap<>();
    stored
        .stringPropertyNames()
        .forEach(key -> properties.put(key, stored.getProperty(key).strip()));
    return properties;
  }
}
