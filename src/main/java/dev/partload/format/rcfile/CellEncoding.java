package dev.partload.format.rcfile;

import dev.partload.format.ValueEncoder;
import java.util.List;

/**
 * How a SerDe turns values into cells.
 *
 * @param separatorLength the bytes that the encoders put after each value, which a cell leaves out
 */
record CellEncoding(List<ValueEncoder> columns, int separatorLength) {}
