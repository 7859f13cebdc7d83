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
 * search. A server that runs out of memory all the same has found its limit; any other fault fails.
 */
final class Search {
  private static final int TRIES = 3;
  private static final int SPARE_FILES = 30;

  /** A heap fuller than this leaves its collector no room to work. */
  private static final double USABLE_MEMORY = 0.9;

  /** How many more clients something has room for. */
  private record Room(String limit, long clients) {}

  private record Step(int clients, Window window, @Nullable Gauges live) {}

  private final Trial trial;
  private final Load load;
  private final int groupSize;
  private final double growth;
  private final boolean silent;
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
    this.growth = silent ? growth : Math.min(growth, 1.25);
    crowd = trial.crowd(load.script(), load.shape());
    timed = silent ? Bystanders.start(trial, load) : crowd;
  }

  void play() {
    Findings findings = trial.findings();
    empty = trial.live();
    crowd.start();
    try {
      findings.limitedBy(climb());
      trial.phase("settle");
      trial.stop(timed);
      if (silent) {
        trial.stop(crowd);
      }
    } catch (LoadFailure failure) {
      ServerProcess server = trial.rig().server();
      String outOfMemory = server == null ? "" : server.process().outOfMemory();
      if (outOfMemory.isEmpty()) {
        throw failure;
      }
      findings.limitedBy(memoryNamedIn(outOfMemory));
      findings.note("The server ran out of memory: " + outOfMemory);
    } finally {
      report(findings);
    }
  }

  private static String memoryNamedIn(String error) {
    String words = error.toLowerCase(Locale.ROOT);
    return words.contains("direct")
        ? "direct memory"
        : words.contains("native thread") ? "threads" : "heap";
  }

  /** Returns the limit. */
  private String climb() {
    int clients = 0;
    long wanted = load.firstStep();
    while (true) {
      Room room = leastRoom(clients);
      long step = Math.min(wanted - clients, room.clients()) / groupSize * groupSize;
      if (step <= 0) {
        return room.limit();
      }
      trial.phase("login");
      trial.logIn(crowd, Order.Kind.GROW, clients + (int) step, load.ramp());
      if (clients == 0) {
        trial.phase("warm-up");
        trial.pass(load.warmUp());
      }
      clients += (int) step;
      trial.phase("measure");
      Window window = measure();
      if (isSlow(window)) {
        trial
            .findings()
            .note(
                "With %d clients, p99 was %s, over the limit of %s (--p99)."
                    .formatted(
                        clients,
                        Unit.MILLISECONDS.format(window.millis(Timing.LATENCY, 99)),
                        Unit.MILLISECONDS.format(limitMillis())));
        trial.findings().noteGeneratorLimit(window);
        return window.generatorLimit().isPresent() ? "the generator" : "latency";
      }
      held = new Step(clients, window, trial.live());
      wanted = Math.max(clients + groupSize, (long) (clients * growth));
    }
  }

  private Window measure() {
    for (int attempt = 1; ; attempt++) {
      Window window = trial.watch(timed, unused -> trial.pass(load.duration()));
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
    rooms.add(new Room("--clients", load.clients() - clients));
    Gauges now = trial.gauges();
    if (now != null && now.files() >= 0 && !trial.rig().isInProcess()) {
      long files = now.fileLimit() - now.files() - SPARE_FILES - trial.rig().sharedConnections();
      rooms.add(new Room("open files", files < SPARE_FILES ? 0 : files));
    }
    rooms.add(
        new Room(
            "the generator's open files",
            crowd.get(Count.SOCKET_ROOM)
                - SPARE_FILES
                - trial.rig().sharedConnections()
                - clients));
    if (empty != null && held != null && held.live() != null) {
      rooms.add(
          memoryRoom("heap", empty, held.live(), clients, Gauges::heap, held.live().heapLimit()));
      rooms.add(
          memoryRoom(
              "direct memory",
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
      String name,
      Gauges empty,
      Gauges full,
      int clients,
      ToLongFunction<Gauges> used,
      long limit) {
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
      Idle.addCostPerSession(findings, empty, held.live(), clients);
      Steady.addCosts(findings, held.window());
    }
  }
}
