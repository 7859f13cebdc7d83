package io.sgs.simulation;

import io.sgs.engine.config.Config;
import io.sgs.engine.config.Settings;
import io.sgs.engine.runtime.Stage;
import io.sgs.simulation.cluster.LootWorld;
import io.sgs.simulation.cluster.Milestone;
import io.sgs.simulation.cluster.NodeFaults;
import io.sgs.simulation.cluster.Scene;
import io.sgs.simulation.cluster.SimulatedNode;
import io.sgs.simulation.seed.Layers;
import io.sgs.simulation.time.Timeline;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * One seed's run of two to four nodes that live at once and contend for rooms: a storm of moves and
 * faults, then a calm in which each room must tick on one node, and close when it is asked to.
 */
public final class ClusterSimulation {
  public record Result(Outcome outcome, Map<Milestone, Long> milestones) {}

  /** Longer than any outage of the store, with a lease and a boot after it. */
  private static final long SETTLE_NANOS = 60 * Timeline.SECOND;

  /** A room ticks several times in this. */
  private static final long WATCH_NANOS = Timeline.SECOND / 2;

  private final Scene scene;
  private final Timeline timeline;
  private final Config config;
  private final int size;
  private final long longestMoveGapNanos;

  private ClusterSimulation(Scene scene) {
    this.scene = scene;
    this.timeline = scene.timeline;
    this.size = scene.dice.between(2, 4);
    this.longestMoveGapNanos = scene.dice.spread(200 * Timeline.MILLISECOND, 20 * Timeline.SECOND);
    var settings = new Properties();
    settings.putAll(SmallLimits.choose(scene.dice, new Layers(false, true)).properties());
    settings.remove(Settings.AUTHENTICATORS.key());
    settings.setProperty(Settings.APP_LISTENER.key(), LootWorld.Game.class.getName());
    settings.setProperty(Settings.CLUSTER_HOST.key(), "localhost");
    settings.setProperty(Settings.SHUTDOWN_TIMEOUT.key(), "2 s");
    this.config = Config.of(settings);
  }

  /** The same seed and the same code always give the same result. */
  public static Result run(long seed) {
    try (var scene = new Scene(seed)) {
      try {
        new ClusterSimulation(scene).play();
      } catch (RuntimeException failure) {
        scene.broke("The run", failure);
      }
      return new Result(
          new Outcome(seed, scene.history, scene.faults.struck(), scene.violation()),
          scene.milestones);
    }
  }

  private void play() {
    timeline.start(new NodeFaults(scene));
    timeline.start(this::move);
    // Any later failure sets off a search that finds a forgotten room, so some storms are short.
    long lastStep = scene.dice.spread(700, 6000);
    serve(() -> timeline.steps() >= lastStep, Long.MAX_VALUE / 2);
    scene.faults.stop();
    scene.booted().forEach(SimulatedNode::reopen);
    awaitNone(this::roomsWithoutOneNode, "These rooms do not tick on exactly one live node: ");
    awaitNone(() -> ask(LootWorld::closeAll), "These rooms never finish closing: ");
    ask(LootWorld::audit).forEach(scene::breach);
    if (scene.disk.roomRows() > 0) {
      scene.breach("All is over, but %d rows of rooms remain.".formatted(scene.disk.roomRows()));
    }
  }

  private long move() {
    List<SimulatedNode> nodes = scene.booted();
    if (!nodes.isEmpty()) {
      long seed = scene.dice.nextSeed();
      var unused =
          scene
              .dice
              .pick(nodes)
              .submit(
                  () -> {
                    LootWorld.move(seed);
                    return true;
                  });
    }
    return scene.faults.haveStopped()
        ? Stage.IDLE
        : scene.dice.spread(2 * Timeline.MILLISECOND, longestMoveGapNanos);
  }

  private List<Long> roomsWithoutOneNode() {
    List<Long> open = ask(LootWorld::freeze);
    scene.checker.forgetRecentTicks();
    serve(() -> false, WATCH_NANOS);
    return open.stream().filter(room -> !scene.checker.ticksOnOneLiveNode(room)).toList();
  }

  private void awaitNone(Supplier<List<Long>> rooms, String breach) {
    long deadlineNanos = timeline.nanoTime() + SETTLE_NANOS;
    for (List<Long> left = rooms.get(); !left.isEmpty(); left = rooms.get()) {
      if (timeline.nanoTime() > deadlineNanos) {
        scene.breach(breach + left + ".");
      }
      serve(() -> false, WATCH_NANOS);
    }
  }

  /** Runs a transaction on one node after another, until one of them answers. */
  private <T> T ask(Supplier<T> work) {
    long deadlineNanos = timeline.nanoTime() + SETTLE_NANOS;
    while (timeline.nanoTime() < deadlineNanos) {
      serve(() -> !scene.booted().isEmpty(), SETTLE_NANOS);
      CompletableFuture<T> answer = scene.dice.pick(scene.booted()).submit(work);
      serve(answer::isDone, Timeline.SECOND);
      if (answer.isDone()) {
        return answer.join();
      }
    }
    throw new IllegalStateException("No progress: no node answers.");
  }

  /** Stops and boots nodes as they are due, one at a time. It throws once a rule is broken. */
  private void serve(BooleanSupplier condition, long nanos) {
    long deadlineNanos = timeline.nanoTime() + nanos;
    while (true) {
      if (scene.violation().isPresent()) {
        throw new IllegalStateException("A rule is broken.");
      } else if (condition.getAsBoolean() || timeline.nanoTime() >= deadlineNanos) {
        return;
      }
      scene.booted().stream()
          .filter(SimulatedNode::isDueToStop)
          .findFirst()
          .ifPresent(SimulatedNode::stop);
      if (scene.running().size() < size && scene.dice.chance(0.2)) {
        new SimulatedNode(scene, config).boot();
      }
      timeline.runUntil(condition, 50 * Timeline.MILLISECOND);
    }
  }
}
