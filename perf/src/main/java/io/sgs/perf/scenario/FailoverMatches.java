package io.sgs.perf.scenario;

import static java.util.stream.Collectors.joining;

import io.sgs.perf.loot.Looters;
import io.sgs.perf.process.LoadFailure;
import io.sgs.perf.scenario.FailoverScenario.Failure;
import io.sgs.perf.server.ServerProcess;
import io.sgs.perf.trial.Findings;
import io.sgs.perf.trial.Trial;
import io.sgs.perf.trial.Unit;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * The matches that are played through {@link FailoverScenario}'s failures. With no players it is
 * idle.
 */
final class FailoverMatches implements AutoCloseable {
  /** Each player must see their match this soon after a failure has healed. */
  private static final Duration BOUND = Duration.ofSeconds(10);

  private static final Duration POLL = Duration.ofMillis(50);
  private static final int SPREADS_SHOWN = 12;

  private final Trial trial;
  private final int players;
  private final Looters looters = new Looters();
  private final Map<Failure, Looters.Disruption> worst = new EnumMap<>(Failure.class);

  /** How many rooms each node ran before each failure. */
  private final List<String> spreads = new ArrayList<>();

  FailoverMatches(Trial trial, int players) {
    this.trial = trial;
    this.players = players;
  }

  /** Returns once everybody plays. */
  void start() {
    long startNanos = System.nanoTime();
    looters.start(players, trial.rig().nodes().ports());
    trial.await(
        () -> looters.waitingSince(startNanos).isEmpty(),
        () -> looters.waitingSince(startNanos).size(),
        () ->
            "Not every player got a first match: %s.".formatted(looters.waitingSince(startNanos)));
  }

  /** Chooses the node that is to fail, among those that run rooms. It waits until one does. */
  ServerProcess chooseVictim(Failure failure, Random random) {
    List<ServerProcess> nodes = trial.rig().nodes().all();
    if (players == 0) {
      return nodes.get(random.nextInt(nodes.size()));
    }
    var rooms = new HashMap<ServerProcess, Integer>();
    trial.await(
        () -> {
          nodes.forEach(node -> rooms.put(node, node.rooms()));
          return Collections.max(rooms.values()) > 0;
        },
        () -> 0,
        () -> "No node runs a room.");
    List<ServerProcess> busy =
        nodes.stream().filter(node -> rooms.getOrDefault(node, 0) > 0).toList();
    ServerProcess victim = busy.get(random.nextInt(busy.size()));
    spreads.add(
        nodes.stream()
            .map(node -> (node == victim ? "[%d]" : "%d").formatted(rooms.get(node)))
            .collect(joining("+", failure + " ", "")));
    var unused = looters.takeDisruption();
    return victim;
  }

  /** Call this once the failure has healed. A lost ticket leaves its player waiting too. */
  void after(Failure failure) {
    long healedNanos = System.nanoTime();
    List<String> waiting = looters.waitingSince(healedNanos);
    while (!waiting.isEmpty()) {
      if (System.nanoTime() - healedNanos > BOUND.toNanos()) {
        throw new LoadFailure(
            "%d s after the failure '%s' had healed, these players saw no match: %s."
                .formatted(BOUND.toSeconds(), failure, String.join(", ", waiting)));
      }
      trial.pass(POLL);
      waiting = looters.waitingSince(healedNanos);
    }
    Looters.Disruption seen = looters.takeDisruption();
    if (seen.rewinds() > 0 && (failure == Failure.DRAIN || failure == Failure.STOP)) {
      throw new LoadFailure(
          "A %s must rewind no room, and %d players saw one go back."
              .formatted(failure, seen.rewinds()));
    }
    worst.merge(
        failure,
        seen,
        (one, other) ->
            new Looters.Disruption(
                Math.max(one.longestGapMillis(), other.longestGapMillis()),
                one.rewinds() + other.rewinds()));
  }

  /** Lets the matches end, so that every item is in a bag, and then reads the bags. */
  void audit() {
    looters.stopQueueing();
    trial.await(looters::haveFinished, looters::matchesEnded, () -> "Some matches never ended.");
    looters.look();
    trial.await(looters::haveLooked, () -> 0, () -> "Some players were not told of their bags.");
    looters.audit();
  }

  void report(Findings findings) {
    if (players == 0) {
      return;
    }
    findings.add("matches", (double) looters.matchesEnded(), Unit.COUNT);
    findings.add("moves of items", (double) looters.itemMoves(), Unit.COUNT);
    worst.forEach(
        (failure, seen) ->
            findings.add("play held: " + failure, seen.longestGapMillis(), Unit.MILLISECONDS));
    worst.forEach(
        (failure, seen) -> findings.add("rewinds seen: " + failure, seen.rewinds(), Unit.COUNT));
    findings.note(
        "All %d items were in one place each, and every room had one chain of checkpoints."
            .formatted(looters.items()));
    findings.note(
        "The rooms on each node before the last failures, with the chosen node's in brackets: %s."
            .formatted(
                String.join(
                    ", ",
                    spreads.subList(Math.max(0, spreads.size() - SPREADS_SHOWN), spreads.size()))));
  }

  @Override
  public void close() {
    looters.close();
  }
}
