package io.sgs.perf.scenario;

import io.sgs.perf.generator.Count;
import io.sgs.perf.generator.Order;
import io.sgs.perf.generator.Timing;
import io.sgs.perf.process.LoadFailure;
import io.sgs.perf.script.Scripts;
import io.sgs.perf.server.Gauges;
import io.sgs.perf.server.ServerProcess;
import io.sgs.perf.trial.Crowd;
import io.sgs.perf.trial.Figure;
import io.sgs.perf.trial.Findings;
import io.sgs.perf.trial.Trial;
import io.sgs.perf.trial.Unit;
import io.sgs.perf.trial.Window;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Adds clients in steps until a limit is met, and reports the last step that held.
 *
 * <p>Files and memory are approached, not overrun: each step is cut to what the cost per client so
 * far says will fit. A step that is too slow is measured again, so one hiccup does not end the
 * search. A server that runs out of memory all the same, or that starts to refuse logins, has found
 * its limit; any other fault fails.
 */
final class Search {
  private static final int TRIES = 3;
  private static final int SPARE_FILES = 30;

  /** A heap fuller than this leaves its collector no room to work. */
  private static final double USABLE_MEMORY = 0.9;

  /** How many more clients something has room for. */
  private record Room(Limit limit, long clients) {}

  private record Step(int clients, Window window, @Nullable Gauges live) {}

  private final Trial trial;
  private final Load load;
  private final int groupSize;
  private final double growth;
  private final boolean silent;
  private final boolean timesVisits;
  private final Crowd crowd;
  private final Crowd timed;

  private @Nullable Gauges empty;
  private @Nullable Step held;

  /**
   * Makes the crowds.
   *
   * @param groupSize clients are added in groups of this many
   * @param growth how many times larger a step may be than the one before
   */
  Search(Trial trial, Load load, int groupSize, double growth) {
    this.trial = trial;
    this.load = load;
    this.groupSize = groupSize;
    silent = load.script() == Scripts.IDLE || load.script() == Scripts.GUEST;
    // A user's game may work for a silent client too, so its steps must be fine enough for latency.
    this.growth = silent && !load.foreignGame() ? growth : Math.min(growth, 1.25);
    crowd = trial.crowd(load.script(), load.shape());
    timed = silent ? Bystanders.start(trial, load) : crowd;
    timesVisits = silent && load.foreignGame();
    if (timesVisits) {
      trial.stop(timed);
    }
  }

  void play() {
    Findings findings = trial.findings();
    empty = trial.live();
    crowd.start();
    try {
      conclude(climb());
      trial.phase("settle");
      trial.stop(timed);
      if (silent) {
        trial.stop(crowd);
      }
    } catch (LoadFailure failure) {
      ServerProcess server = trial.rig().server();
      String outOfMemory = server == null ? "" : server.process().outOfMemory();
      if (!outOfMemory.isEmpty()) {
        findings.note("The server ran out of memory: " + outOfMemory);
        conclude(memoryNamedIn(outOfMemory));
      } else if (held != null && wereOnlyLoginsRefused()) {
        findings.note(String.valueOf(failure.getMessage()));
        conclude(Limit.REFUSALS);
      } else {
        throw failure;
      }
    } finally {
      report(findings);
    }
  }

  private boolean wereOnlyLoginsRefused() {
    return crowd.get(Count.REFUSALS) + timed.get(Count.REFUSALS) > 0
        && crowd.get(Count.REFUSALS) == crowd.get(Count.FAULTS)
        && timed.get(Count.REFUSALS) == timed.get(Count.FAULTS);
  }

  private void conclude(Limit limit) {
    trial
        .findings()
        .conclude(
            limit.label,
            held == null
                ? "The first step did not hold; start with fewer clients by --from. "
                    + limit.explanation
                : "It holds %s clients. %s"
                    .formatted(Unit.COUNT.format(held.clients()), limit.explanation));
  }

  private static Limit memoryNamedIn(String error) {
    String words = error.toLowerCase(Locale.ROOT);
    return words.contains("direct")
        ? Limit.DIRECT_MEMORY
        : words.contains("native thread") ? Limit.THREADS : Limit.HEAP;
  }

  private Limit climb() {
    int clients = 0;
    long wanted = load.firstStep();
    while (true) {
      Room room = leastRoom(clients);
      long step = Math.min(wanted - clients, room.clients()) / groupSize * groupSize;
      if (step <= 0) {
        return room.limit();
      }
      growTo(clients + (int) step);
      if (clients == 0) {
        trial.phase("warm-up");
        var unused = watchFor(load.warmUp());
      }
      clients += (int) step;
      trial.phase("measure");
      Window window = measure();
      if (isSlow(window)) {
        trial.findings().note(describeSlowStep(clients, window));
        trial.findings().noteGeneratorLimit(window);
        return window.generatorLimit().isPresent() ? Limit.GENERATOR : Limit.LATENCY;
      }
      held = new Step(clients, window, trial.live());
      wanted = Math.max(clients + groupSize, (long) (clients * growth));
    }
  }

  /**
   * A burst of logins can overwhelm a user's game long before their number does. Storm measures
   * that.
   */
  private void growTo(int clients) {
    trial.phase("login");
    trial.logIn(
        crowd, load.foreignGame() ? Order.Kind.TRICKLE : Order.Kind.GROW, clients, load.ramp());
  }

  /**
   * Lets the load run. Bystanders who come and go do so only for this time, or the visits that they
   * missed during a step's logins, or during an earlier try, would be charged to it.
   */
  private Window watchFor(Duration time) {
    return trial.watch(
        timed,
        window -> {
          if (timesVisits) {
            timed.start();
          }
          trial.pass(time);
          if (timesVisits) {
            window.stopCounting();
            trial.stop(timed);
          }
        });
  }

  private String describeSlowStep(int clients, Window window) {
    double p99 = window.millis(Timing.LATENCY, 99);
    double cpuPercent = window.serverCpuPercent();
    return "With %s clients, %s.%s"
        .formatted(
            Unit.COUNT.format(clients),
            Double.isNaN(p99)
                ? "nothing was answered for a whole step"
                : "p99 was %s, over the limit of %s (--p99)"
                    .formatted(
                        Unit.MILLISECONDS.format(p99), Unit.MILLISECONDS.format(limitMillis())),
            Double.isNaN(cpuPercent)
                ? ""
                : " The server was using %s of a core.".formatted(Unit.PERCENT.format(cpuPercent)));
  }

  private Window measure() {
    for (int attempt = 1; ; attempt++) {
      Window window = watchFor(load.duration());
      if (attempt == TRIES || !isSlow(window)) {
        return window;
      }
    }
  }

  private boolean isSlow(Window window) {
    boolean stalled =
        window.growth(Count.OPERATIONS) == 0
            && window.latest(Count.OWED) > window.latest(Count.SETTLED);
    return stalled || window.millis(Timing.LATENCY, 99) > limitMillis();
  }

  private double limitMillis() {
    return load.p99Limit().toNanos() / 1e6;
  }

  private Room leastRoom(int clients) {
    List<Room> rooms = new ArrayList<>();
    rooms.add(new Room(Limit.CLIENTS, load.clients() - clients));
    Gauges now = trial.gauges();
    if (now != null && now.files() >= 0 && !trial.rig().isInProcess()) {
      long files = now.fileLimit() - now.files() - SPARE_FILES - trial.rig().sharedConnections();
      rooms.add(new Room(Limit.OPEN_FILES, files < SPARE_FILES ? 0 : files));
    }
    rooms.add(
        new Room(
            Limit.GENERATOR_FILES,
            crowd.get(Count.SOCKET_ROOM)
                - SPARE_FILES
                - trial.rig().sharedConnections()
                - clients));
    if (empty != null && held != null && held.live() != null) {
      rooms.add(
          memoryRoom(
              Limit.HEAP, empty, held.live(), clients, Gauges::heap, held.live().heapLimit()));
      rooms.add(
          memoryRoom(
              Limit.DIRECT_MEMORY,
              empty,
              held.live(),
              clients,
              Gauges::direct,
              held.live().directLimit()));
    }
    return Collections.min(rooms, Comparator.comparingLong(room -> Math.max(0, room.clients())));
  }

  /** Offers half of what seems to fit, until that is under 1% of the clients. */
  private static Room memoryRoom(
      Limit name, Gauges empty, Gauges full, int clients, ToLongFunction<Gauges> used, long limit) {
    double perClient =
        Math.max(1.0, (double) (used.applyAsLong(full) - used.applyAsLong(empty)) / clients);
    long half = (long) ((USABLE_MEMORY * limit - used.applyAsLong(full)) / perClient / 2);
    return new Room(name, half < clients / 100 ? 0 : half);
  }

  private void report(Findings findings) {
    int clients = held == null ? 0 : held.clients();
    if (load.script() == Scripts.SNOWMAN) {
      findings.add("matches finished", (double) crowd.get(Count.MATCHES_FINISHED), Unit.COUNT);
    } else if (groupSize > 1) {
      findings.add("matches", (double) clients / groupSize, Unit.COUNT);
    }
    findings.add(Figure.CLIENTS, clients, Unit.COUNT);
    if (held != null) {
      findings.addPercentiles(held.window(), Timing.LATENCY);
      if (!silent) {
        findings.add(Figure.RATE, held.window().rate(Count.OPERATIONS), Unit.PER_SECOND);
      }
      if (load.script() == Scripts.ROOM || load.script() == Scripts.DURABLE_MATCH) {
        RoomPlay.addFigures(findings, held.window(), clients, groupSize);
      }
      Idle.addCostPerSession(findings, empty, held.live(), clients);
      Steady.addCosts(findings, held.window());
    }
  }
}
