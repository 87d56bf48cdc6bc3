package dev.partload.delimited.column;

import dev.partload.delimited.options.InferredType;
import dev.partload.delimited.token.CellBatch;
import dev.partload.table.type.ColumnType;
import org.jspecify.annotations.Nullable;

/** Follows the values of a column whose type comes from them, and widens its shape to hold them. */
public final class InferredColumn {
  private final ParseContext context;
  private final TypeInference reader;
  private final ColumnType type;
  private final InferredType known;
  private final boolean isLabel;
  private InferredType shape;
  private boolean changed;
  private boolean outgrown;

  public InferredColumn(String name, InferredType known, ParseContext context) {
    this.context = context;
    reader = context.shapeReader(context.options().spelling(name));
    type = known.type();
    this.known = known;
    isLabel = context.options().values.isLabel(name);
    shape = known;
  }

  public InferredType shape() {
    return shape;
  }

  /** The shape that the job started with. */
  public InferredType known() {
    return known;
  }

  /** The text of a cell that would make a string of this typed column, or null. */
  public @Nullable String textThatRetypes(byte[] bytes, long cell) {
    String text = context.typedText(bytes, cell);
    return text != null && known.join(reader.of(text)).isText() ? text : null;
  }

  public boolean isReadAsText() {
    return type.isText();
  }

  public boolean hasChanged() {
    return changed;
  }

  /** Whether some value needed a wider type than the one that is being read. */
  public boolean isOutgrown() {
    return outgrown;
  }

  /** Whether this value leaves the type as it is. */
  boolean keepsType(String text) {
    return known.join(reader.of(text)).hasTypeOf(known);
  }

  /**
   * Takes in a value that its {@link CellParser} left, and returns whether the type holds it
   * exactly.
   */
  boolean holds(byte[] bytes, long cell) {
    if (type.isText()) {
      return true;
    }
    take(bytes, cell);
    outgrown = outgrown || !shape.hasTypeOf(known);
    return !outgrown;
  }

  /** Takes in all values of a column that is read as text, until one of them is text. */
  public void watch(byte[] bytes, CellBatch block, int field) {
    for (int row = 0; type.isText() && !shape.isText() && row < block.rows; row++) {
      if (!reader.isWithin(shape, bytes, block.cell(field, row))) {
        take(bytes, block.cell(field, row));
      }
    }
  }

  private void take(byte[] bytes, long cell) {
    String text = shape.isText() ? null : context.typedText(bytes, cell);
    if (text != null) {
      InferredType own = reader.of(text);
      shape = shape.join(isLabel ? own.asLabel() : own);
      changed = true;
    }
  }
}
