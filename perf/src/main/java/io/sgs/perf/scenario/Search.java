package io.sgs.perf.scenario;

import io.sgs.engine.admin.RoomList.Refusals;
import io.sgs.perf.generator.Count;
import io.sgs.perf.generator.Order;
import io.sgs.perf.generator.Timing;
import io.sgs.perf.process.LoadFailure;
import io.sgs.perf.server.Gauges;
import io.sgs.perf.server.RoomGauges;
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
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Adds clients in steps until a limit is met, and reports the last step that held.
 *
 * <p>Files and memory are approached, not overrun: each step is cut to what the cost per client so
 * far says will fit. A step that is too slow is measured again, so one hiccup does not end the
 * search. A server that runs out of memory all the same, or that starts to refuse logins, rooms or
 * seats, has found its limit; any other fault fails.
 */
final class Search {
  private static final int TRIES = 3;

  /** A room's figures change this often. */
  private static final Duration ROOM_REPORT_PERIOD = Duration.ofSeconds(1);

  private final Trial trial;
  private final Load load;
  private final SearchScenario scenario;
  private final int groupSize;
  private final double growth;
  private final boolean silent;
  private final boolean timesVisits;
  private final Crowd crowd;
  private final Crowd timed;

  private final List<Step> steps = new ArrayList<>();
  private @Nullable Gauges empty;
  private @Nullable Step held;
  private @Nullable Gauges heldLive;

  private long refusalsBeforeStep;

  /** Makes the crowds. */
  Search(Trial trial, Load load, SearchScenario scenario) {
    this.trial = trial;
    this.load = load;
    this.scenario = scenario;
    groupSize = scenario.groupSize();
    growth = scenario.growth(load);
    silent = scenario.isSilent(load);
    crowd = trial.crowd(load.script(), load.shape());
    timed = silent ? Bystanders.start(trial, load) : crowd;
    timesVisits = silent && load.foreignGame();
    if (timesVisits) {
      trial.stop(timed);
    }
  }

  void play() {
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
      conclude(bottleneckBehind(failure).orElseThrow(() -> failure));
    } finally {
      report(trial.findings());
    }
  }

  private Optional<Bottleneck> bottleneckBehind(LoadFailure failure) {
    ServerProcess server = trial.rig().server();
    String outOfMemory = server == null ? "" : server.process().outOfMemory();
    if (!outOfMemory.isEmpty()) {
      return Optional.of(
          memoryNamedIn(outOfMemory).shownBy("The server ran out of memory: " + outOfMemory));
    } else if (server != null && !server.process().handle().isAlive()) {
      return Optional.empty();
    }
    // A game that does not catch the refusal of a room fails the login or request that asked.
    return refusedRooms(readRooms(), " Then the load failed: " + failure.getMessage())
        .or(this::refusedLogins);
  }

  /** If not even the first step could log in, the cause is more likely a wrong password. */
  private Optional<Bottleneck> refusedLogins() {
    return held != null && wereOnlyLoginsRefused()
        ? Stream.of(crowd, timed)
            .flatMap(each -> each.faults().stream())
            .findFirst()
            .map(fault -> Limit.REFUSALS.shownBy("The client " + fault))
        : Optional.empty();
  }

  private boolean wereOnlyLoginsRefused() {
    return crowd.get(Count.REFUSALS) == crowd.get(Count.FAULTS)
        && timed.get(Count.REFUSALS) == timed.get(Count.FAULTS);
  }

  private void conclude(Bottleneck bottleneck) {
    trial
        .findings()
        .conclude(bottleneck.limit().label, Answers.of(load, silent, steps, held, bottleneck));
  }

  private static Limit memoryNamedIn(String error) {
    String words = error.toLowerCase(Locale.ROOT);
    return words.contains("direct")
        ? Limit.DIRECT_MEMORY
        : words.contains("native thread") ? Limit.THREADS : Limit.HEAP;
  }

  private Bottleneck climb() {
    int clients = 0;
    long wanted = load.firstStep();
    Step doubted = null;
    while (true) {
      Headroom headroom = leastHeadroom(clients);
      int added = (int) (Math.min(wanted - clients, headroom.clients()) / groupSize * groupSize);
      if (added <= 0) {
        return headroom.limit().shownBy(doubted == null ? "" : doubted.lackOfSeats().evidence());
      }
      clients += added;
      refusalsBeforeStep = readRooms().refusals().count();
      growTo(clients);
      if (held == null) {
        trial.phase("warm-up");
        var unused = watchFor(load.warmUp());
      }
      awaitSeats(clients);
      trial.phase("measure");
      Step step = measure(clients);
      steps.add(step);
      Optional<Bottleneck> bottleneck = bottleneckOf(step);
      if (bottleneck.isPresent()) {
        return bottleneck.get();
      }
      // A game with a limit of its own may let players in and give them no seat. But players may
      // also be between matches, so the rooms count as full only if the next step adds no seats.
      boolean lacksSeats = expectsSeats() && !step.hasSeatedItsClients();
      if (lacksSeats && doubted != null && step.rooms().seats() <= doubted.rooms().seats()) {
        return step.lackOfSeats();
      }
      doubted = lacksSeats && doubted == null ? step : null;
      if (doubted == null) {
        held = step;
        heldLive = trial.live();
      }
      wanted = Math.max(clients + groupSize, (long) (clients * growth));
    }
  }

  /**
   * Gives a queue time to seat the new clients. Rooms report a second at a time, so even with every
   * client seated a second must pass, or the step would be judged by the previous step's ticks.
   */
  private void awaitSeats(int clients) {
    RoomGauges rooms = readRooms();
    for (long second = 1; rooms.rooms() > 0; second++) {
      trial.pass(ROOM_REPORT_PERIOD);
      rooms = readRooms();
      if (!expectsSeats() || rooms.haveSeated(clients) || second >= load.warmUp().toSeconds()) {
        return;
      }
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
          trial.awaitAnswer(window, load.p99Limit());
          if (timesVisits) {
            window.stopCounting();
            trial.stop(timed);
          }
        });
  }

  private Step measure(int clients) {
    for (int attempt = 1; ; attempt++) {
      var step = new Step(clients, watchFor(load.duration()), readRooms());
      if (attempt == TRIES || bottleneckOf(step).isEmpty()) {
        return step;
      } else if (step.rooms().rooms() > 0) {
        // A short try would otherwise be judged by the same ticks as the one before it.
        trial.pass(ROOM_REPORT_PERIOD);
      }
    }
  }

  /**
   * A refusal is no limit if the game has since seated its players, as a queue does by retrying.
   */
  private Optional<Bottleneck> bottleneckOf(Step step) {
    Optional<Bottleneck> refused =
        step.hasSeatedItsClients() ? Optional.empty() : refusedRooms(step.rooms(), "");
    return refused.or(() -> step.slowness(load.p99Limit()));
  }

  private Optional<Bottleneck> refusedRooms(RoomGauges rooms, String consequence) {
    Refusals refusals = rooms.refusals();
    Limit limit = refusals.lastWasOfSeat() ? Limit.FULL_ROOM : Limit.REFUSED_ROOMS;
    return refusals.count() == refusalsBeforeStep
        ? Optional.empty()
        : Optional.of(
            limit.shownBy("The server told the game: " + refusals.lastReason() + consequence));
  }

  private boolean expectsSeats() {
    return held != null && held.hasSeatedItsClients();
  }

  /** The built-in scenarios time their ticks at the clients, and may run on other servers. */
  private RoomGauges readRooms() {
    ServerProcess server = trial.rig().server();
    return server == null || !load.foreignGame() ? RoomGauges.NONE : server.readRooms();
  }

  private Headroom leastHeadroom(int clients) {
    List<Headroom> all = new ArrayList<>();
    all.add(new Headroom(Limit.CLIENTS, load.clients() - clients));
    all.addAll(Headroom.inFiles(trial, crowd, clients));
    if (empty != null && held != null && heldLive != null) {
      all.addAll(Headroom.inMemory(empty, heldLive, held.clients()));
    }
    return Collections.min(all, Comparator.comparingLong(each -> Math.max(0, each.clients())));
  }

  private void report(Findings findings) {
    int clients = held == null ? 0 : held.clients();
    scenario.addHeadline(findings, crowd, clients);
    findings.add(Figure.CLIENTS, clients, Unit.COUNT);
    if (held != null) {
      findings.addPercentiles(held.window(), Timing.LATENCY);
      if (!silent) {
        findings.add(Figure.RATE, held.window().rate(Count.OPERATIONS), Unit.PER_SECOND);
      }
      scenario.addStepFigures(findings, held.window(), clients);
      held.roomFigures().forEach(each -> findings.add(each.name(), each.value(), each.unit()));
      IdleScenario.addCostPerSession(findings, empty, heldLive, clients);
      Steady.addCosts(findings, held.window());
    }
  }
}
