package dev.partload.testing;

import dev.partload.catalog.Catalog;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.concurrent.atomic.AtomicInteger;

/** What another process does, or what goes wrong, at a chosen moment of a command. */
public interface Interference {
  void happen() throws IOException;

  /** The catalog, with this happening just before its first call of that name. */
  default Catalog before(String call, Catalog catalog) {
    return before(1, call, catalog);
  }

  default Catalog before(int nth, String call, Catalog catalog) {
    AtomicInteger calls = new AtomicInteger();
    return (Catalog)
        Proxy.newProxyInstance(
            Catalog.class.getClassLoader(),
            new Class<?>[] {Catalog.class},
            (proxy, method, arguments) -> {
              if (method.getName().equals(call) && calls.incrementAndGet() == nth) {
                happen();
              }
              try {
                return method.invoke(catalog, arguments);
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            });
  }
}
