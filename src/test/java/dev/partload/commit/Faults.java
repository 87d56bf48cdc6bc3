package dev.partload.commit;

import dev.partload.catalog.Catalog;
import dev.partload.commit.store.CommitContext;
import dev.partload.commit.store.CommitFileSystem;
import dev.partload.target.CommitResult;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Stands in front of the real file system and catalog, records each call, and spoils chosen ones.
 */
public final class Faults {
  /** The process is gone: nothing catches this, and no later call has any effect. */
  public static final class Death extends Error {}

  /** A call, with those of its arguments that are text. */
  public record Call(int number, String method, List<String> paths) {
    private static final Set<String> CHANGING =
        Set.of(
            "move",
            "write",
            "makeFolder",
            "makeSuccessor",
            "adopt",
            "delete",
            "deleteIfEmpty",
            "trash",
            "createDatabase",
            "createTable",
            "alterTable",
            "dropTable",
            "addPartitions",
            "alterPartitions",
            "dropPartitions");

    boolean changesAnything() {
      return CHANGING.contains(method);
    }

    public boolean movesTo(String part) {
      return method.equals("move") && paths.get(1).contains(part);
    }

    boolean isCommitPoint() {
      return method.equals("move") && paths.get(1).endsWith("/txn");
    }
  }

  /** The real call. */
  public interface Effect {
    Object apply() throws Throwable;
  }

  /** What happens in place of a call. */
  public interface Fault {
    Object instead(Effect effect) throws Throwable;
  }

  public static final Fault DIE_BEFORE =
      effect -> {
        throw new Death();
      };
  public static final Fault DIE_AFTER =
      effect -> {
        land(effect);
        throw new Death();
      };
  public static final Fault FAIL =
      effect -> {
        throw new IOException("injected failure");
      };
  public static final Fault FAIL_AFTER =
      effect -> {
        land(effect);
        throw new IOException("injected time-out");
      };

  private static final Set<String> WITHOUT_IO = Set.of("pathOf", "locationOf");

  private final CommitSite site;
  private final Predicate<Call> when;
  private final Fault fault;
  private final List<Call> calls = Collections.synchronizedList(new ArrayList<>());
  private volatile boolean armed;
  private volatile boolean dead;
  private volatile boolean committed;

  public Faults(CommitSite site, Predicate<Call> when, Fault fault) {
    this.site = site;
    this.when = when;
    this.fault = fault;
  }

  static Faults none(CommitSite site) {
    return new Faults(site, call -> false, FAIL);
  }

  static Faults at(CommitSite site, Call call, Fault fault) {
    return new Faults(site, each -> each.number() == call.number(), fault);
  }

  /** Lets a call take effect where nobody hears its answer. */
  static void land(Effect effect) throws Throwable {
    try {
      effect.apply();
    } catch (IOException refused) {
      // So it had no effect.
    }
  }

  /** Calls are recorded and spoilt from now on. */
  Faults arm() {
    armed = true;
    return this;
  }

  List<Call> calls() {
    return List.copyOf(calls);
  }

  boolean passedTheCommitPoint() {
    return committed;
  }

  Catalog catalog() {
    return inFrontOf(site.catalog, Catalog.class);
  }

  CommitContext backend() {
    CommitContext real = site.backend();
    return new CommitContext(
        inFrontOf(real.store(), CommitFileSystem.class),
        real.liveness(),
        real.conf(),
        real.settings(),
        real.notes());
  }

  TableCommits commits() throws IOException {
    return new TableCommits(backend(), catalog(), site.table());
  }

  /** Runs a load, with faults from the end of its job. */
  public CommitResult commit(TrialLoad load) throws IOException {
    return load.afterTheJob(this::arm).run(commits());
  }

  private <T> T inFrontOf(T real, Class<T> type) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> call(real, method, arguments)));
  }

  private Object call(Object real, Method method, Object[] arguments) throws Throwable {
    if (!armed || WITHOUT_IO.contains(method.getName())) {
      return invoke(real, method, arguments);
    }
    if (dead) {
      throw new Death();
    }
    Call call = record(method, arguments);
    Effect effect =
        () -> {
          Object result = invoke(real, method, arguments);
          committed |= call.isCommitPoint();
          return result;
        };
    try {
      return when.test(call) ? fault.instead(effect) : effect.apply();
    } catch (Death death) {
      dead = true;
      throw death;
    }
  }

  private Call record(Method method, Object[] arguments) {
    List<String> paths = new ArrayList<>();
    for (Object argument : arguments == null ? new Object[0] : arguments) {
      if (argument instanceof String text) {
        paths.add(text);
      }
    }
    synchronized (calls) {
      Call call = new Call(calls.size(), method.getName(), paths);
      calls.add(call);
      return call;
    }
  }

  private static Object invoke(Object real, Method method, Object[] arguments) throws Throwable {
    try {
      return method.invoke(real, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }
}
