/**
 * Hive's expressions, evaluated a batch at a time.
 *
 * <p>An {@link dev.partload.expr.Expr} travels to the tasks, where it is compiled to a tree of
 * {@link dev.partload.expr.Evaluator}s. What people partition and filter by works straight on the
 * vectors. Rarer functions take boxed values, through {@code BoxedFunction}.
 */
@NullMarked
package dev.partload.expr;

import org.jspecify.annotations.NullMarked;
