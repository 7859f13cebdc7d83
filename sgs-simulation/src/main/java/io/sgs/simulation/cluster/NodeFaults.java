package io.sgs.simulation.cluster;

import io.sgs.engine.runtime.Stage;
import io.sgs.simulation.time.Timeline;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Does something to one node after another, until faults stop. Each seed has its own mix. */
public final class NodeFaults implements Stage {
  private enum Kind {
    KILL,
    STOP,
    /** The whole process stands still, for up to three leases. */
    PAUSE,
    /** Only its renewals fail, for up to three leases, so its rooms tick on. */
    SILENT_LEASE,
    /** It may stop afterwards, with or without rooms left. */
    DRAIN,
    /** Every drain is called off. */
    REOPEN
  }

  private final Scene scene;
  private final List<Kind> mix = new ArrayList<>(List.of(Kind.DRAIN, Kind.DRAIN, Kind.REOPEN));

  public NodeFaults(Scene scene) {
    this.scene = scene;
    for (Kind kind : Kind.values()) {
      mix.addAll(Collections.nCopies(scene.dice.pick(List.of(0, 1, 2)), kind));
    }
  }

  @Override
  public long step() {
    if (scene.faults.haveStopped()) {
      return IDLE;
    }
    // A node that is booting can only be killed or held up.
    Kind kind = scene.dice.pick(mix);
    boolean any = kind == Kind.KILL || kind == Kind.PAUSE || kind == Kind.SILENT_LEASE;
    List<SimulatedNode> nodes = any ? scene.running() : scene.booted();
    if (!nodes.isEmpty()) {
      inflict(kind, scene.dice.pick(nodes));
    }
    // One pause after another could hold a lone node up for ever.
    long leases = kind == Kind.PAUSE ? 8 : 2;
    return scene.dice.spread(scene.leaseNanos / 10, leases * scene.leaseNanos);
  }

  private void inflict(Kind kind, SimulatedNode node) {
    scene.note(kind + " of " + node);
    long nanos = scene.dice.spread(scene.leaseNanos / 2, 3 * scene.leaseNanos);
    switch (kind) {
      case KILL -> node.kill();
      case STOP -> node.stopIn(0);
      case PAUSE -> node.pause(nanos);
      case SILENT_LEASE -> node.silenceLease(nanos);
      case DRAIN -> {
        node.drain();
        if (scene.dice.chance(0.5)) {
          node.stopIn(scene.dice.spread(50 * Timeline.MILLISECOND, Timeline.SECOND));
        }
      }
      case REOPEN -> scene.booted().forEach(SimulatedNode::reopen);
    }
  }
}
