package dev.partload.cli;

import dev.partload.commit.guard.RejectFolders;
import dev.partload.expr.eval.ExprContext;
import dev.partload.expr.function.DatePatterns;
import dev.partload.expr.tree.Expr;
import dev.partload.expr.tree.PartitionTerm;
import dev.partload.input.InputFormat;
import dev.partload.input.NewColumns;
import dev.partload.io.Locations;
import dev.partload.io.Messages;
import dev.partload.io.UsageException;
import dev.partload.load.DerivedColumns;
import dev.partload.load.LoadRequest;
import dev.partload.load.LoadRequest.Switch;
import dev.partload.load.TableOptions;
import dev.partload.plan.LoadLimits;
import dev.partload.plan.RejectBudget;
import dev.partload.registry.InputFormats;
import dev.partload.rewrite.Upsert;
import dev.partload.sql.Clauses;
import dev.partload.table.Bucketing;
import dev.partload.table.Storage;
import dev.partload.table.TableName;
import dev.partload.table.type.Column;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Turns the options of {@code partload load} into a request. */
final class LoadOptions {
  private final Invocation call;
  private final ParsedOptions arguments;

  LoadOptions(Invocation call) {
    this.call = call;
    arguments = call.arguments();
  }

  LoadRequest request() throws IOException {
    TableName table = TableName.parse(arguments.required(Flag.TABLE));
    if (arguments.operands().isEmpty()) {
      throw new UsageException(
          "Name the input: files, folders, globs, or - for standard input. See 'partload load --help'.");
    }
    arguments.refuseTogether(LoadFlags.OVERWRITE, LoadFlags.REPLACE);
    arguments.refuseTogether(LoadFlags.HEADER, LoadFlags.NO_HEADER);
    DeliveryOptions deliveries = new DeliveryOptions(arguments);
    DerivedColumns derived =
        new DerivedColumns(parsed(LoadFlags.DERIVE, Clauses::assignments, Map.of()));
    List<PartitionTerm> partition =
        derived.inline(parsed(LoadFlags.PARTITION, LoadOptions::partitionSpec, List.of()));
    Expr where = parsedOrNull(LoadFlags.WHERE, text -> derived.inline(Clauses.expression(text)));
    warnOfPatterns(derived, partition, where);
    ZoneId zone = parsed(LoadFlags.TIMEZONE, LoadOptions::zone, ZoneOffset.UTC);
    Configuration conf = call.conf();
    arguments
        .number(LoadFlags.MAX_PARTITIONS, 1, Integer.MAX_VALUE)
        .ifPresent(most -> conf.setLong(LoadLimits.MAX_PARTITIONS, most));
    arguments
        .size(LoadFlags.MAX_FILE_SIZE)
        .ifPresent(most -> conf.setLong(LoadLimits.MAX_FILE_SIZE, most));
    InputFormat format = inputFormat(zone);
    ExprContext context =
        new ExprContext(zone, Instant.now(), table.database(), format.timeSpellings());
    return new LoadRequest(
        table,
        arguments.operands(),
        deliveries.filter(),
        parsedOrNull(LoadFlags.COLUMNS, Column::parseList),
        derived,
        partition,
        where,
        parsed(LoadFlags.REPLACE, LoadOptions::replacedValues, List.of()),
        upsert(derived),
        tableOptions(),
        format,
        newColumns(NewColumns.FAIL),
        RejectBudget.parse(parsed(LoadFlags.MAX_REJECTS, text -> text, "0")),
        rejectsFolder(),
        report(),
        deliveries.identity(partition, where, derived, context),
        context,
        switches());
  }

  /** People copy a name from their file's header, spaces and all. */
  private static List<PartitionTerm> partitionSpec(String text) {
    try {
      return Clauses.partitionSpec(text);
    } catch (UsageException e) {
      if (!text.matches("[\\p{L}\\p{N}_ ,-]+")) {
        throw e;
      }
      throw new UsageException(
          e.getMessage() + "\nIn a column's name, write _ for a header's spaces and punctuation.",
          e);
    }
  }

  private void warnOfPatterns(
      DerivedColumns derived, List<PartitionTerm> partition, @Nullable Expr where) {
    Stream.concat(
            derived.values().values().stream(),
            Stream.concat(partition.stream().map(PartitionTerm::value), Stream.of(where)))
        .filter(Objects::nonNull)
        .flatMap(expr -> DatePatterns.warnings(expr).stream())
        .distinct()
        .forEach(call.terminal()::note);
  }

  private @Nullable Upsert upsert(DerivedColumns derived) {
    arguments.refuseTogether(UpsertOptions.UPSERT, LoadFlags.OVERWRITE);
    arguments.refuseTogether(UpsertOptions.UPSERT, LoadFlags.REPLACE);
    arguments.refuseTogether(UpsertOptions.UPSERT, DeliveryOptions.RESTATE);
    List<String> latestBy = names(UpsertOptions.LATEST_BY);
    Expr deleteWhen =
        parsedOrNull(UpsertOptions.DELETE_WHEN, text -> derived.inline(Clauses.expression(text)));
    if (latestBy.size() > 1) {
      throw new UsageException("--latest-by takes one column.");
    }
    if (arguments.has(UpsertOptions.UPSERT)) {
      return new Upsert(
          names(UpsertOptions.UPSERT), latestBy.isEmpty() ? null : latestBy.get(0), deleteWhen);
    }
    if (!latestBy.isEmpty() || deleteWhen != null) {
      throw new UsageException("--latest-by and --delete-when need --upsert, which names the key.");
    }
    return null;
  }

  private InputFormat inputFormat(ZoneId zone) {
    NewColumns standard = arguments.has(LoadFlags.COLUMNS) ? NewColumns.IGNORE : NewColumns.FAIL;
    return InputFormats.of(new GivenInputOptions(arguments, zone, newColumns(standard)));
  }

  private NewColumns newColumns(NewColumns standard) {
    return parsed(
        LoadFlags.NEW_COLUMNS,
        rule ->
            switch (rule.toLowerCase(Locale.ROOT)) {
              case "fail" -> NewColumns.FAIL;
              case "ignore" -> NewColumns.IGNORE;
              case "add" -> NewColumns.ADD;
              default ->
                  throw new UsageException(
                      Messages.quote(rule) + " is none of fail, ignore and add.");
            },
        standard);
  }

  private TableOptions tableOptions() throws IOException {
    return new TableOptions(
        parsedOrNull(LoadFlags.FORMAT, Storage::named),
        arguments.value(LoadFlags.COMPRESSION),
        arguments.has(LoadFlags.LOCATION)
            ? Locations.qualified(arguments.required(LoadFlags.LOCATION), call.conf())
            : null,
        bucketing());
  }

  private Bucketing bucketing() {
    if (!arguments.has(LoadFlags.BUCKET_BY)
        && !arguments.has(LoadFlags.BUCKETS)
        && !arguments.has(LoadFlags.SORT_BY)) {
      return Bucketing.NONE;
    }
    if (arguments.has(LoadFlags.BUCKET_BY) != arguments.has(LoadFlags.BUCKETS)) {
      throw TableOptions.incompleteBuckets();
    }
    List<Bucketing.SortColumn> sortedBy = new ArrayList<>();
    for (String term : names(LoadFlags.SORT_BY)) {
      sortedBy.add(
          new Bucketing.SortColumn(
              term.replaceFirst("\\s+(asc|desc)$", ""), !term.matches(".*\\sdesc")));
    }
    return new Bucketing(
        names(LoadFlags.BUCKET_BY),
        (int) arguments.number(LoadFlags.BUCKETS, 1, Bucketing.MOST_BUCKETS).orElse(0),
        sortedBy);
  }

  private List<String> names(Flag flag) {
    return parsed(
        flag,
        text ->
            List.of(text.replace("`", "").strip().toLowerCase(Locale.ROOT).split("\\s*,\\s*", -1)),
        List.of());
  }

  private Path rejectsFolder() throws IOException {
    return arguments.has(LoadFlags.REJECTS)
        ? Locations.qualified(arguments.required(LoadFlags.REJECTS), call.conf())
        : RejectFolders.usualParent(call.conf(), call.catalog());
  }

  private @Nullable Path report() {
    String file = arguments.value(LoadFlags.REPORT);
    return file == null || file.equals("-") ? null : Locations.of(java.nio.file.Path.of(file));
  }

  private Set<Switch> switches() {
    Set<Switch> given = EnumSet.noneOf(Switch.class);
    for (Switch option : Switch.values()) {
      if (arguments.has(flag(option))) {
        given.add(option);
      }
    }
    return given;
  }

  private static Flag flag(Switch option) {
    return switch (option) {
      case CREATE -> LoadFlags.CREATE;
      case OVERWRITE -> LoadFlags.OVERWRITE;
      case DRY_RUN -> LoadFlags.DRY_RUN;
      case ALLOW_EMPTY -> LoadFlags.ALLOW_EMPTY;
      case ALLOW_SHRINK -> LoadFlags.ALLOW_SHRINK;
      case ALLOW_MISSING -> LoadFlags.ALLOW_MISSING;
      case LENIENT -> LoadFlags.LENIENT;
    };
  }

  private static ZoneId zone(String name) {
    try {
      return ZoneId.of(name);
    } catch (DateTimeException e) {
      throw new UsageException(
          Messages.quote(name)
              + " is not a time zone, such as UTC, Europe/Oslo or +08:00."
              + Messages.didYouMean(name, ZoneId.getAvailableZoneIds()),
          e);
    }
  }

  private static List<PartitionTerm> replacedValues(String text) {
    try {
      return Clauses.partitionSpec(text);
    } catch (UsageException e) {
      throw new UsageException(
          e.getMessage()
              + "\nIt takes name=value, as in \"y=2024,city='Oslo'\", and no range or list.",
          e);
    }
  }

  private <T> T parsed(Flag flag, Function<String, T> parser, T standard) {
    T value = parsedOrNull(flag, parser);
    return value == null ? standard : value;
  }

  private <T> @Nullable T parsedOrNull(Flag flag, Function<String, T> parser) {
    String text = arguments.value(flag);
    try {
      return text == null ? null : parser.apply(text);
    } catch (UsageException e) {
      throw new UsageException(flag + ": " + e.getMessage(), e);
    }
  }
}
