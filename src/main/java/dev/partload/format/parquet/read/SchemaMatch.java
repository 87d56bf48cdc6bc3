package dev.partload.format.parquet.read;

import dev.partload.format.FieldIdentity;
import dev.partload.format.parquet.file.NanoDigits;
import dev.partload.format.parquet.read.LeafRoute.Step;
import dev.partload.io.BadInputException;
import dev.partload.io.Messages;
import dev.partload.table.type.Column;
import dev.partload.table.type.ColumnType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.parquet.format.SchemaElement;
import org.jspecify.annotations.Nullable;

/**
 * Finds a table's columns in a file's schema, with the spellings of lists that writers have used.
 */
final class SchemaMatch {
  /** How columns and fields are found: Hive's {@code parquet.column.index.access} chooses. */
  enum Access {
    BY_NAME,
    BY_POSITION
  }

  private final String fileName;
  private final Access access;
  private final List<FileNode> topNodes;
  private final int[] topIndexes;
  private final List<Column> columns;

  /** Where they are given, they alone say which node is which column. */
  private final @Nullable List<FieldIdentity> identities;

  private final boolean hasIds;

  SchemaMatch(
      String fileName,
      FileNode root,
      List<Column> columns,
      Access access,
      @Nullable List<FieldIdentity> identities) {
    this.identities = identities;
    hasIds = root.children().stream().anyMatch(node -> node.element().isSetField_id());
    this.fileName = fileName;
    this.columns = columns;
    this.access = access;
    topNodes = root.children();
    topIndexes = positions(columns, root, List.of());
    if (identities != null
        && !hasIds
        && identities.stream().allMatch(field -> field.names().isEmpty())
        && !identities.isEmpty()) {
      throw new BadInputException(
          Messages.printable(fileName)
              + " has no field ids, and its table does not say which of its names is which column. Set the table's property schema.name-mapping.default, as importing a file does.");
    }
  }

  /** The routes that fill a column. There are none if it was added after the file was written. */
  List<LeafRoute> routes(int column) {
    List<LeafRoute> routes = new ArrayList<>();
    if (topIndexes[column] >= 0) {
      matchField(
          columns.get(column).type(), topNodes.get(topIndexes[column]), column, List.of(), routes);
    }
    return routes;
  }

  private void matchField(
      ColumnType type, FileNode node, int child, List<Step> above, List<LeafRoute> routes) {
    if (!node.isRepeated()) {
      matchValue(type, node, child, above, routes);
    } else if (type.kind() == ColumnType.Kind.ARRAY) {
      List<Step> steps = then(above, child, node.definition() - 1, node);
      matchValue(type.child(0), node, 0, steps, routes);
    } else {
      throw mismatch(above, child);
    }
  }

  private void matchValue(
      ColumnType type, FileNode node, int child, List<Step> above, List<LeafRoute> routes) {
    if (type.isNested() ? !hasShapeOf(type, node) : !isPossible(node, type)) {
      throw mismatch(above, child);
    }
    boolean isCollection = type.isNested() && type.kind() != ColumnType.Kind.STRUCT;
    List<Step> steps =
        then(above, child, node.definition(), isCollection ? node.children().get(0) : null);
    switch (type.kind()) {
      case STRUCT -> matchStruct(type, node, steps, routes);
      case ARRAY -> {
        FileNode entries = node.children().get(0);
        if (isElementItself(entries, node)) {
          matchValue(type.child(0), entries, 0, steps, routes);
        } else {
          matchField(type.child(0), entries.children().get(0), 0, steps, routes);
        }
      }
      case MAP -> {
        List<FileNode> keyAndValue = node.children().get(0).children();
        matchField(type.child(0), keyAndValue.get(0), 0, steps, routes);
        matchField(type.child(1), keyAndValue.get(1), 1, steps, routes);
      }
      default -> routes.add(new LeafRoute(steps, node, type));
    }
  }

  private void matchStruct(
      ColumnType type, FileNode node, List<Step> steps, List<LeafRoute> routes) {
    int[] positions = positions(type.fields(), node, steps);
    for (int i = 0; i < positions.length; i++) {
      if (positions[i] < 0) {
        routes.add(new LeafRoute(then(steps, i, Integer.MAX_VALUE, null), node.anyLeaf(), null));
      } else {
        matchField(type.child(i), node.children().get(positions[i]), i, steps, routes);
      }
    }
  }

  /** For each field its place in the group, or -1. */
  private int[] positions(List<Column> fields, FileNode group, List<Step> steps) {
    if (identities != null) {
      List<FieldIdentity> wanted = identities;
      for (Step step : steps) {
        wanted = wanted.get(step.child()).children();
      }
      return positions(wanted, group);
    }

    Map<String, Integer> places = new HashMap<>();
    for (int i = 0; i < group.children().size(); i++) {
      String name =
          access == Access.BY_POSITION && i < fields.size()
              ? fields.get(i).name()
              : group.children().get(i).element().name;
      places.putIfAbsent(name.toLowerCase(Locale.ROOT), i);
    }
    int[] positions = new int[fields.size()];
    for (int i = 0; i < positions.length; i++) {
      positions[i] = places.getOrDefault(fields.get(i).name().toLowerCase(Locale.ROOT), -1);
    }
    return positions;
  }

  private int[] positions(List<FieldIdentity> fields, FileNode group) {
    Map<Object, Integer> places = new HashMap<>();
    for (int i = 0; i < group.children().size(); i++) {
      SchemaElement element = group.children().get(i).element();
      if (!hasIds || element.isSetField_id()) {
        places.putIfAbsent(hasIds ? element.field_id : element.name, i);
      }
    }
    int[] positions = new int[fields.size()];
    for (int i = 0; i < positions.length; i++) {
      positions[i] = places.getOrDefault(fields.get(i).id(), -1);
      for (String name : fields.get(i).names()) {
        positions[i] = places.getOrDefault(name, positions[i]);
      }
    }
    return positions;
  }

  /** An Iceberg table takes a time of day for microseconds, which an imported file may not have. */
  private boolean isPossible(FileNode node, ColumnType type) {
    long nanosATick = StoredType.nanosATickOfDay(node.element());
    boolean isOtherTime = nanosATick != 0 && nanosATick != NanoDigits.NANOS_A_MICRO;
    return Conversion.isPossible(node, type) && !(identities != null && isOtherTime);
  }

  private static boolean hasShapeOf(ColumnType type, FileNode node) {
    boolean isCollection = node.children().size() == 1 && node.children().get(0).isRepeated();
    return switch (type.kind()) {
      case ARRAY -> isCollection;
      case MAP -> isCollection && node.children().get(0).children().size() == 2;
      default -> !node.isLeaf() && !(isCollection && node.element().isSetConverted_type());
    };
  }

  /** Older writers put no wrapper around an element. These are the format's rules for telling. */
  static boolean isElementItself(FileNode entries, FileNode list) {
    String name = entries.element().name;
    return entries.children().size() != 1
        || name.equals("array")
        || name.equals(list.element().name + "_tuple");
  }

  private static List<Step> then(
      List<Step> above, int child, int presentAt, @Nullable FileNode entries) {
    List<Step> steps = new ArrayList<>(above);
    steps.add(new Step(child, presentAt, entries));
    return steps;
  }

  private BadInputException mismatch(List<Step> above, int child) {
    Column column = columns.get(above.isEmpty() ? child : above.get(0).child());
    return new BadInputException(
        Messages.printable(fileName)
            + " stores the column "
            + Messages.quote(column.name())
            + " in a type that cannot be read as "
            + Messages.printable(column.type().toString())
            + ". Give the column the type that it was written with, or move the file away.");
  }
}
