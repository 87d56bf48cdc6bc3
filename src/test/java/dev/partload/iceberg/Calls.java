package dev.partload.iceberg;

import dev.partload.commit.Faults;
import dev.partload.iceberg.catalog.IcebergTables;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.BaseTransaction;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.Transactions;

/** Counts one process's calls to storage and to the catalog, and spoils chosen ones. */
final class Calls {
  record Call(int number, String name, boolean changesAnything) {}

  private final Predicate<Call> when;
  private final Faults.Fault fault;
  private final List<Call> made = new ArrayList<>();
  private volatile boolean dead;

  Calls(Predicate<Call> when, Faults.Fault fault) {
    this.when = when;
    this.fault = fault;
  }

  static Calls unspoilt() {
    return new Calls(call -> false, Faults.FAIL);
  }

  synchronized List<Call> made() {
    return List.copyOf(made);
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  <T> T make(String name, boolean changesAnything, Faults.Effect effect) throws IOException {
    if (dead) {
      throw new Faults.Death();
    }
    try {
      return (T)
          (when.test(record(name, changesAnything)) ? fault.instead(effect) : effect.apply());
    } catch (Faults.Death death) {
      dead = true;
      throw death;
    } catch (IOException | RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new AssertionError(e);
    }
  }

  /** The tables, with each look at one and each commit to one as a call. */
  IcebergTables before(IcebergTables real) {
    return (IcebergTables)
        Proxy.newProxyInstance(
            Calls.class.getClassLoader(),
            new Class<?>[] {IcebergTables.class},
            (proxy, method, arguments) -> {
              Object result = make(method.getName(), false, () -> invoke(real, method, arguments));
              return result instanceof BaseTransaction creation
                  ? Transactions.createTableTransaction(
                      creation.tableName(),
                      before(creation.underlyingOps()),
                      creation.currentMetadata())
                  : result instanceof BaseTable table
                      ? new BaseTable(before(table.operations()), "t")
                      : result;
            });
  }

  private TableOperations before(TableOperations real) {
    return (TableOperations)
        Proxy.newProxyInstance(
            Calls.class.getClassLoader(),
            new Class<?>[] {TableOperations.class},
            (proxy, method, arguments) -> {
              String name = method.getName();
              try {
                return name.equals("commit") || name.equals("refresh")
                    ? make(name, name.equals("commit"), () -> invoke(real, method, arguments))
                    : invoke(real, method, arguments);
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            });
  }

  private synchronized Call record(String name, boolean changesAnything) {
    made.add(new Call(made.size(), name, changesAnything));
    return made.get(made.size() - 1);
  }

  private static Object invoke(Object real, Method method, Object[] arguments) throws Throwable {
    try {
      return method.invoke(real, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }
}
