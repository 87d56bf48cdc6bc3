package dev.partload.catalog.metastore;

import dev.partload.io.BadInputException;
import dev.partload.io.Messages;
import dev.partload.table.PartitionNames;
import dev.partload.table.Table;
import java.io.IOException;
import java.text.Normalizer;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** What the database behind a metastore may be unable to store, or to tell apart. */
final class PartitionValueCheck {
  private static final int LONGEST_VALUE = 256;
  private static final int LONGEST_NAME = 767;
  private static final int LAST_ASCII = 127;
  private static final Pattern IGNORED_BY_COLLATIONS = Pattern.compile("\\p{M}|\\p{Cf}| +$");
  private static final Pattern BEYOND_THE_BASIC_PLANE = Pattern.compile("[^\\x00-\\uffff]");

  private PartitionValueCheck() {}

  /** Refuses what does not fit the columns of the metastore's schema. */
  static void checkLimits(Table table, Collection<List<String>> partitions) {
    for (List<String> values : partitions) {
      String name = PartitionNames.name(table.partitionColumns(), values);
      if (name.length() > LONGEST_NAME
          || values.stream().anyMatch(value -> value.length() > LONGEST_VALUE)) {
        throw new BadInputException(
            "The partition "
                + Messages.quote(name)
                + " is too long for a metastore, which holds "
                + LONGEST_VALUE
                + " characters a value and "
                + LONGEST_NAME
                + " a name. Shorten the values, for example with substr in --partition.");
      }
    }
  }

  /** A server may be set to take only values that match a pattern. */
  static void checkAllowed(Connection connection, Collection<List<String>> partitions)
      throws IOException {
    List<String> values = partitions.stream().flatMap(List::stream).distinct().toList();
    try {
      connection.run(
          "accept a partition value",
          client ->
              client.partition_name_has_valid_characters(values, /* throw_exception= */ true));
    } catch (Connection.Refused e) {
      throw new BadInputException(e.getMessage() + ". Change the values in --partition.", e);
    }
  }

  /** The names of enough partitions to show each unusual character, and of all that look alike. */
  static Set<String> doubtful(Table table, Collection<List<String>> partitions) {
    Set<String> doubtful = new LinkedHashSet<>();
    BitSet covered = new BitSet();
    covered.set(1, LAST_ASCII + 1);
    Map<String, String> byLook = new HashMap<>();
    for (List<String> values : partitions) {
      String name = PartitionNames.name(table.partitionColumns(), values);
      for (int character : (name + values).codePoints().toArray()) {
        if (!covered.get(character)) {
          covered.set(character);
          doubtful.add(name);
        }
      }
      String twin = byLook.putIfAbsent(look(name), name);
      if (twin != null && !twin.equals(name)) {
        doubtful.addAll(List.of(twin, name));
      }
    }
    return doubtful;
  }

  static boolean isAscii(String text) {
    return highest(text) <= LAST_ASCII;
  }

  /** The text that a narrow character set is least likely to hold. */
  static String hardest(Collection<String> texts) {
    return texts.stream().max(Comparator.comparingInt(PartitionValueCheck::highest)).orElse("");
  }

  /** Throws a better error if MySQL has complained of the characters in one of these names. */
  static void blameCharacterSet(Connection.Refused refusal, Collection<String> names) {
    String answer = String.valueOf(refusal.getCause());
    if (answer.contains("Illegal mix of collations") || answer.contains("Incorrect string value")) {
      throw notStorable(hardest(names), "its database refuses these characters");
    }
  }

  static BadInputException garbled(String text) {
    return notStorable(text, "it does not come back as it was stored");
  }

  static BadInputException notStorable(String text, String why) {
    return new BadInputException(
        "The metastore cannot store "
            + Messages.quote(text)
            + ": "
            + why
            + ". On MySQL or MariaDB its character set is probably latin1: convert PARTITIONS.PART_NAME,"
            + " PARTITION_KEY_VALS.PART_KEY_VAL and SDS.LOCATION to utf8mb4, as docs/reference/catalogs.md"
            + " shows. Or keep to ASCII.");
  }

  static BadInputException takenForAnother(String stored, Collection<String> asked) {
    Optional<String> twin =
        asked.stream().filter(name -> look(name).equals(look(stored))).findFirst();
    if (twin.isEmpty()) {
      return notStorable(hardest(asked), "it comes back as " + Messages.quote(stored));
    }
    return new BadInputException(
        "The metastore's database cannot tell the partition "
            + Messages.quote(twin.get())
            + " from "
            + Messages.quote(stored)
            + ". Make such values equal, for example with trim or lower in --partition, or give"
            + " PARTITIONS.PART_NAME a binary collation and a character set that holds both.");
  }

  /** Equal for names that differ only in what SQL collations are known to overlook. */
  static String look(String name) {
    String decomposed = Normalizer.normalize(name, Normalizer.Form.NFKD);
    String bare = IGNORED_BY_COLLATIONS.matcher(decomposed).replaceAll("");
    return BEYOND_THE_BASIC_PLANE.matcher(bare).replaceAll("?").toUpperCase(Locale.ROOT);
  }

  private static int highest(String text) {
    return text.codePoints().max().orElse(0);
  }
}
