package dev.partload.binary;

import dev.partload.delimited.CellParsers;
import dev.partload.delimited.ValueRules;
import dev.partload.delimited.options.InferredType;
import dev.partload.expr.eval.TimeSpellings;
import dev.partload.input.ExpectedColumns;
import dev.partload.input.InputFormat;
import dev.partload.input.NewColumns;
import dev.partload.input.RangeSummary;
import dev.partload.input.RowCounter;
import dev.partload.input.SampledInput;
import dev.partload.input.Source;
import dev.partload.io.BadInputException;
import dev.partload.io.InputFile;
import dev.partload.io.Messages;
import dev.partload.io.Parallel;
import dev.partload.table.StorageFormat;
import dev.partload.table.type.Column;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Parquet, ORC and Avro files as an input of {@code load}. It reads the schema of every file. */
public final class BinaryFormat implements InputFormat {
  private static final int THREADS = 8;

  /** Roughly what such a file's rows would take as text, for each of its bytes. */
  private static final double INFLATION = 3;

  private static final double BYTES_IN_A_VALUE = 8;

  private final @Nullable StorageFormat format;
  private final ValueRules rules;

  /** The types are the files' own, so no row can call for wider ones. */
  private record Schemas(Source source, String description, double bytesPerRow)
      implements SampledInput {
    @Override
    public @Nullable String advice() {
      return null;
    }

    @Override
    public double inflation() {
      return INFLATION;
    }

    @Override
    public Optional<SampledInput> widenedBy(Collection<RangeSummary> summaries) {
      return Optional.empty();
    }
  }

  /** Takes the format of all files, or null if each is to be known by its marks. */
  public BinaryFormat(@Nullable StorageFormat format, ValueRules rules) {
    this.format = format;
    this.rules = rules;
  }

  @Override
  public SampledInput sample(List<InputFile> inputs, ExpectedColumns expected, Configuration conf)
      throws IOException {
    rules.check(expected);
    // Files with one schema share its list, as there may be very many of both.
    Map<List<Column>, List<Column>> schemas = new ConcurrentHashMap<>();
    List<DescribedFile> files =
        Parallel.map(
            THREADS,
            inputs.stream().filter(input -> input.length() > 0).toList(),
            input -> {
              DescribedFile file = DescribedFile.of(input, format, rules.zone(), conf);
              List<Column> shared = schemas.computeIfAbsent(file.stored(), stored -> stored);
              return new DescribedFile(input, file.format(), shared, file.folders());
            });
    Map<List<Column>, DescribedFile> kinds = new LinkedHashMap<>();
    Set<String> formats = new LinkedHashSet<>();
    for (DescribedFile file : files) {
      kinds.putIfAbsent(file.offered(), file);
      formats.add(
          file.format() == StorageFormat.ORC
              ? "ORC"
              : file.format() == StorageFormat.AVRO ? "Avro" : "Parquet");
    }
    List<Column> known = Objects.requireNonNullElse(expected.columns(), List.of());
    List<Column> columns = new ArrayList<>(known);
    if (expected.columns() == null || rules.newColumns() == NewColumns.ADD) {
      columns.addAll(newColumns(known, kinds.values(), files));
    }
    for (DescribedFile file : kinds.values()) {
      check(file, columns, known.size(), expected.partitionColumns());
    }
    DescribedFile typical = schemas.size() == 1 && formats.size() == 1 ? files.get(0) : null;
    return new Schemas(
        typical == null
            ? new BinarySource(columns, format, null, rules, Map.of())
            : new BinarySource(columns, typical.format(), typical.stored(), rules, Map.of()),
        String.join(" and ", formats),
        BYTES_IN_A_VALUE * Math.max(1, columns.size()));
  }

  @Override
  public TimeSpellings timeSpellings() {
    return rules.timeSpellings();
  }

  private List<Column> newColumns(
      List<Column> known, Collection<DescribedFile> kinds, List<DescribedFile> files) {
    List<Column> added = List.of();
    for (DescribedFile file : kinds) {
      added = CommonType.of(added, new FieldMatch(file.stored(), known).unknown);
    }
    CellParsers parsers = new CellParsers(rules, new RowCounter());
    Map<String, InferredType> folders = new LinkedHashMap<>();
    for (DescribedFile file : files) {
      file.folders()
          .forEach(
              (name, value) -> {
                InferredType type =
                    value == null ? InferredType.NOTHING : parsers.typeOf(name, value);
                boolean isWord = value != null && type.kind() == InferredType.Kind.NOTHING;
                folders.merge(name, isWord ? InferredType.TEXT : type, InferredType::join);
              });
    }
    List<Column> ofFolders = new ArrayList<>();
    folders.forEach((name, type) -> ofFolders.add(new Column(name, type.type())));
    return CommonType.storable(CommonType.of(added, new FieldMatch(ofFolders, known).unknown));
  }

  /** A column that this load adds may be missing from some of its files. */
  private void check(
      DescribedFile file, List<Column> columns, int required, List<String> partitionColumns) {
    List<Column> offered = file.offered();
    FieldMatch match = new FieldMatch(offered, columns);
    StrictCasts casts = new StrictCasts(rules, new RowCounter(), (row, column, value, why) -> {});
    List<String> missing = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      if (match.fieldOf[i] >= 0) {
        var unused = casts.of(offered.get(match.fieldOf[i]).type(), columns.get(i), file.file());
      } else if (i < required) {
        missing.add(columns.get(i).name());
      }
    }
    String name = Messages.printable(file.file().shownName());
    List<String> unknown = Column.names(match.unknown);
    if (!missing.isEmpty() && (!rules.allowsMissing() || missing.size() == required)) {
      throw new BadInputException(
          name
              + " has no column or folder for "
              + Messages.list(missing)
              + "."
              + Messages.didYouMean(missing.get(0), unknown)
              + " It has "
              + Messages.list(FieldMatch.names(offered))
              + (missing.size() == required
                  ? ". Check that it is the right input."
                  : "."
                      + ExpectedColumns.adviceOnPartitions(missing, partitionColumns)
                      + " Give --allow-missing to load NULL instead."));
    } else if (!unknown.isEmpty() && rules.newColumns() == NewColumns.FAIL) {
      throw new BadInputException(
          name
              + " has a column or folder that the table lacks: "
              + Messages.list(unknown)
              + ". Give --new-columns add to add it to the table, or --new-columns ignore to leave it out.");
    }
  }
}
