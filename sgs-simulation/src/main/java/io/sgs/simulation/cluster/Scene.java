package io.sgs.simulation.cluster;

import static java.util.Objects.requireNonNull;

import io.sgs.simulation.check.Violation;
import io.sgs.simulation.history.Entry;
import io.sgs.simulation.seed.Dice;
import io.sgs.simulation.seed.Fault;
import io.sgs.simulation.seed.Faults;
import io.sgs.simulation.store.Disk;
import io.sgs.simulation.time.Timeline;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the parts of one run share. Stored game objects find it through their thread. */
public final class Scene implements AutoCloseable {
  private static final ThreadLocal<Scene> CURRENT = new ThreadLocal<>();

  public final List<Entry> history = new ArrayList<>();
  public final Dice dice;
  public final Faults faults;
  public final Timeline timeline;
  public final Disk disk = new Disk();
  public final long leaseNanos;
  public final RoomChecker checker = new RoomChecker(this);
  public final Map<Milestone, Long> milestones = new EnumMap<>(Milestone.class);

  /** Every node that has joined, dead or alive. */
  final List<SimulatedNode> nodes = new ArrayList<>();

  private Optional<Violation> violation = Optional.empty();

  /** Becomes this thread's scene until it is closed. */
  public Scene(long seed) {
    dice = new Dice(seed);
    faults = new Faults(dice, history);
    timeline = new Timeline(dice, faults);
    leaseNanos = dice.spread(200 * Timeline.MILLISECOND, 2 * Timeline.SECOND);
    if (dice.chance(0.7)) {
      // These end nodes so often that few would live to hand a room over.
      faults.leaveOut(
          Fault.CRASH_BEFORE_WRITE,
          Fault.CRASH_BEFORE_SYNC,
          Fault.CRASH_AFTER_SYNC,
          Fault.FAILURE_BEFORE_SYNC,
          Fault.STORE_FAILURE,
          Fault.STORE_OUTAGE);
    }
    CURRENT.set(this);
  }

  static Scene current() {
    return requireNonNull(CURRENT.get());
  }

  /** The nodes whose processes run, with or without a lease. */
  public List<SimulatedNode> running() {
    return nodes.stream().filter(SimulatedNode::isRunning).toList();
  }

  /** Those of them that have booted. */
  public List<SimulatedNode> booted() {
    return running().stream().filter(SimulatedNode::hasBooted).toList();
  }

  void note(String text) {
    history.add(new Entry.Note(timeline.nanoTime() / Timeline.MILLISECOND + " ms: " + text));
  }

  void reach(Milestone milestone) {
    milestones.merge(milestone, 1L, Long::sum);
  }

  /** Only the first breach counts. */
  public void breach(String message) {
    note(message);
    blameLastEntry(message);
  }

  public void broke(String what, Throwable cause) {
    history.add(new Entry.Broke(what, cause));
    blameLastEntry(what + " failed: " + cause);
  }

  private void blameLastEntry(String message) {
    violation = violation.or(() -> Optional.of(new Violation(history.size() - 1, message)));
    nodes.forEach(SimulatedNode::kill); // A broken node may spin, and a boot would wait for it.
  }

  public Optional<Violation> violation() {
    return violation;
  }

  @Override
  public void close() {
    nodes.forEach(SimulatedNode::kill);
    CURRENT.remove();
  }
}
