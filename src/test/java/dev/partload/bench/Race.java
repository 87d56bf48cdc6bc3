package dev.partload.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * partload and at most one rival.
 *
 * @param warmUps run once before, untimed, so that nothing is built or first read on the clock
 */
record Race(String title, List<Entrant> entrants, List<Entrant> warmUps) {
  private static final double WARM_UP_SCALE = 0.001;

  /** Reads WORKLOAD[:FORMAT[:PEER[:SCALE]]]. */
  static Race parse(String spec, double defaultScale, Launcher launcher, Launcher earlier) {
    QuickCommand quick = QuickCommand.byName(launcher).get(spec);
    if (quick != null) {
      return new Race(spec, List.of(quick), List.of(quick));
    }
    String[] parts = spec.split(":", -1);
    Workload work = Workloads.named(parts[0]);
    String format = parts.length > 1 ? parts[1] : "parquet";
    if (!Workloads.FORMATS.contains(format) && !format.equals(Task.ICEBERG)) {
      throw new IllegalArgumentException("There is no format " + format + ".");
    }
    String peer = parts.length > 2 ? parts[2] : work.baseline == null ? "duckdb" : "itself";
    double scale = parts.length > 3 ? Double.parseDouble(parts[3]) : defaultScale;
    Task task = new Task(work, format, scale * work.scaleFactor);
    Launcher rivals = peer.equals("earlier") ? earlier : launcher;
    if (rivals == null) {
      throw new IllegalArgumentException(spec + " needs --earlier.");
    }
    List<Entrant> entrants = new ArrayList<>();
    entrants.add(
        work.step == null
            ? new PartloadEntrant("partload", task, launcher)
            : new FeedEntrant(task, launcher));
    entrants.addAll(rival(peer, task, rivals));
    Task tiny = new Task(Workloads.named("months"), format, WARM_UP_SCALE);
    List<Entrant> warmUps =
        new ArrayList<>(List.of(new PartloadEntrant("partload", tiny, launcher)));
    warmUps.addAll(peer.equals("itself") ? List.of() : rival(peer, tiny, rivals));
    return new Race(
        work.name
            + ", "
            + format
            + (task.scale() == 1 ? "" : ", scale " + InputCache.spell(task.scale())),
        entrants,
        warmUps);
  }

  /** The entrants take turns, so that a slow spell of the machine hits them alike. */
  Result run(int runs) throws IOException {
    for (Entrant entrant : warmUps) {
      try (Lane lane = new Lane(entrant)) {
        lane.prepare();
        lane.run();
      }
    }
    List<Lane> lanes = new ArrayList<>();
    try {
      for (Entrant entrant : entrants) {
        Lane lane = new Lane(entrant);
        lanes.add(lane);
        lane.prepare();
      }
      for (int turn = 0; turn < runs * lanes.size(); turn++) {
        lanes.get(turn % lanes.size()).run();
      }
      for (Lane lane : lanes) {
        lane.checkLastRun();
      }
      return new Result(title, lanes.stream().map(Lane::result).toList());
    } finally {
      lanes.forEach(Lane::close);
    }
  }

  private static List<Entrant> rival(String peer, Task task, Launcher launcher) {
    Workload work = task.work();
    if ((!work.options.isEmpty() || work.step != null)
        && !List.of("itself", "none").contains(peer)) {
      throw new IllegalArgumentException(work.name + " needs options that only partload is given.");
    }
    return switch (peer) {
      case "duckdb" -> List.of(new DuckDbEntrant(task));
      case "spark" -> List.of(new SparkEntrant(task));
      case "hive" -> List.of(new HiveEntrant(task));
      case "earlier" -> List.of(new PartloadEntrant("partload, earlier", task, launcher));
      case "none" -> List.of();
      case "itself" -> {
        Workload baseline = work.baseline == null ? Workloads.named("months") : work.baseline;
        yield List.of(
            new PartloadEntrant(
                "partload, " + baseline.name,
                new Task(baseline, task.format(), task.scale() / work.scaleFactor),
                launcher));
      }
      default -> throw new IllegalArgumentException("There is no peer " + peer + ".");
    };
  }
}
