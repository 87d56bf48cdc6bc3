package dev.partload.delimited.options;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.partload.delimited.literal.ValueConventions;
import dev.partload.input.FeedProperties;
import dev.partload.io.Json;
import dev.partload.io.UsageException;
import dev.partload.table.type.Column;
import java.io.IOException;
import java.io.Serializable;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * What a table remembers of the files that it was loaded from. All maps are by column.
 *
 * @param header whether they have one, or DETECT if that is not known
 * @param separator the name of that of the files whose spellings these are
 * @param headings the header's text, in the order of its fields
 * @param inferred the types that came from the values, in the order of the fields
 */
public record FeedMemory(
    ReadOptions.Header header,
    String separator,
    Map<String, String> headings,
    Map<String, ValueConventions> spellings,
    Map<String, String> inferred)
    implements Serializable {
  public static final FeedMemory NONE =
      new FeedMemory(ReadOptions.Header.DETECT, "", Map.of(), Map.of(), Map.of());
  public static final String HEADINGS = FeedProperties.HEADINGS;

  private static final String HEADER = "partload.feed.header";
  private static final String SEPARATOR = "partload.feed.separator";
  private static final String DECIMAL_MARKS = "partload.feed.decimal.marks";
  private static final String DATE_ORDERS = "partload.feed.date.orders";
  private static final String INFERRED = FeedProperties.INFERRED;

  public static FeedMemory of(Map<String, String> properties) {
    Map<String, ValueConventions> spellings = new TreeMap<>();
    byColumn(
            properties,
            DECIMAL_MARKS,
            name ->
                new ValueConventions(
                    ValueConventions.DecimalMark.valueOf(name),
                    ValueConventions.DayOrder.UNSETTLED))
        .forEach(spellings::put);
    byColumn(
            properties,
            DATE_ORDERS,
            name ->
                new ValueConventions(
                    ValueConventions.DecimalMark.UNSETTLED,
                    ValueConventions.DayOrder.valueOf(name)))
        .forEach((column, order) -> spellings.merge(column, order, ValueConventions::or));
    String header = properties.get(HEADER);
    return new FeedMemory(
        header == null
            ? ReadOptions.Header.DETECT
            : Boolean.parseBoolean(header) ? ReadOptions.Header.PRESENT : ReadOptions.Header.ABSENT,
        properties.getOrDefault(SEPARATOR, ""),
        byColumn(properties, HEADINGS, text -> text),
        spellings,
        byColumn(properties, INFERRED, text -> text));
  }

  public Map<String, String> properties() {
    Map<String, String> marks = new TreeMap<>();
    Map<String, String> orders = new TreeMap<>();
    spellings.forEach(
        (column, spelling) -> {
          if (spelling.decimalMark() != ValueConventions.DecimalMark.UNSETTLED) {
            marks.put(column, spelling.decimalMark().name());
          }
          if (spelling.dayOrder() != ValueConventions.DayOrder.UNSETTLED) {
            orders.put(column, spelling.dayOrder().name());
          }
        });
    Map<String, String> properties = new HashMap<>();
    if (header != ReadOptions.Header.DETECT) {
      properties.put(HEADER, Boolean.toString(header == ReadOptions.Header.PRESENT));
    }
    if (!marks.isEmpty() || !orders.isEmpty()) {
      properties.put(SEPARATOR, separator);
    }
    put(properties, HEADINGS, headings);
    put(properties, DECIMAL_MARKS, marks);
    put(properties, DATE_ORDERS, orders);
    put(properties, INFERRED, inferred);
    return properties;
  }

  /** This, after a load that read its input so. What that was told overrules what was known. */
  public FeedMemory after(FeedMemory load, ReadOptions.Header given) {
    Map<String, String> allHeadings = new LinkedHashMap<>(headings);
    load.headings.forEach(allHeadings::putIfAbsent);
    Map<String, ValueConventions> allSpellings = new TreeMap<>(load.spellings);
    spellings.forEach((column, old) -> allSpellings.merge(column, old, ValueConventions::or));
    Map<String, String> allInferred = new LinkedHashMap<>(inferred);
    allInferred.putAll(load.inferred);
    return new FeedMemory(
        given == ReadOptions.Header.DETECT && header == ReadOptions.Header.PRESENT
            ? header
            : load.header,
        load.separator,
        allHeadings,
        allSpellings,
        allInferred);
  }

  /** For a load that declares its columns. */
  public FeedMemory withNoneInferred() {
    return new FeedMemory(header, separator, headings, spellings, Map.of());
  }

  /** Whether nobody has chosen the column's type: not then, and not since. */
  public boolean hasInferred(Column column) {
    return column.type().toString().equals(inferred.get(column.name()));
  }

  public ValueConventions spelling(String column) {
    return spellings.getOrDefault(column, ValueConventions.UNSETTLED);
  }

  private static void put(
      Map<String, String> properties, String name, Map<String, String> byColumn) {
    if (!byColumn.isEmpty()) {
      Json json = new Json();
      byColumn.forEach(json::put);
      properties.put(name, new String(json.toLine(), UTF_8).strip());
    }
  }

  private static <T> Map<String, T> byColumn(
      Map<String, String> properties, String name, Function<String, T> meaning) {
    Map<String, T> values = new LinkedHashMap<>();
    String text = properties.get(name);
    try {
      if (text != null) {
        new Json()
            .put(name, Json.parse(text.getBytes(UTF_8)))
            .stringMap(name)
            .forEach((column, value) -> values.put(column, meaning.apply(value)));
      }
      return values;
    } catch (IOException | IllegalArgumentException e) {
      throw new UsageException(
          "The table property "
              + name
              + " is not as a load wrote it. Remove it with ALTER TABLE ... UNSET TBLPROPERTIES.",
          e);
    }
  }
}
