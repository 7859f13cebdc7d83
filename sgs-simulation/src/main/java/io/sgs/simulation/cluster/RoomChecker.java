package io.sgs.simulation.cluster;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import io.sgs.engine.cluster.StoreTransaction;
import io.sgs.engine.store.Version;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Watches every tick on every node, and every checkpoint that the store accepts.
 *
 * <p>Each tick gets a serial number, which the room keeps as a mark in its state. So the ticks of a
 * room form a tree, which forks where the room goes back to a checkpoint or runs twice, and the
 * bytes of a checkpoint name their place in that tree. The rules are these:
 *
 * <ul>
 *   <li>Each checkpoint descends from the one before it, and so does each tick on a node that has
 *       its lease.
 *   <li>The tree forks only where the other branch ran on a node that has been lost, or before a
 *       failure of the room. So a drain loses no tick, and no two live nodes run one room.
 *   <li>The rewinds that players are told of grow by no more than those losses and failures.
 * </ul>
 */
public final class RoomChecker {
  private static final Pattern MARK = Pattern.compile("<tick (\\d+)>");

  /** A room's state after a tick, or as it was opened, which is on no node. */
  private record State(
      int serial,
      Tree tree,
      @Nullable State parent,
      @Nullable SimulatedNode node,
      List<State> children) {
    boolean descendsFrom(State other) {
      State ancestor = this;
      while (ancestor != null && ancestor.serial > other.serial) {
        ancestor = ancestor.parent;
      }
      return ancestor != null && ancestor.serial == other.serial;
    }
  }

  /** One room, as of its last checkpoint and the start of its latest run. */
  private static final class Tree {
    @Nullable State stored;
    @Nullable SimulatedNode owner;
    long rewinds;
    long excuses;
  }

  private final Scene scene;
  private final List<State> states = new ArrayList<>();

  // These go by the room's id, which is all that the engine's descriptions tell.
  /** For each failure of a room, the number of states that came before it. */
  private final Map<Long, List<Integer>> failures = new HashMap<>();

  private final Map<Long, SimulatedNode> reassigners = new HashMap<>();
  private final Map<Long, List<SimulatedNode>> recentTicks = new HashMap<>();

  RoomChecker(Scene scene) {
    this.scene = scene;
  }

  /** Returns the mark of a new room. */
  String opened() {
    return add(new Tree(), null, null);
  }

  private String add(Tree tree, @Nullable State parent, @Nullable SimulatedNode node) {
    var state = new State(states.size(), tree, parent, node, new ArrayList<>());
    states.add(state);
    if (parent != null) {
      parent.children.add(state);
    }
    return "<tick " + state.serial + ">";
  }

  private @Nullable State markedIn(String text) {
    Matcher mark = MARK.matcher(text);
    return mark.find() ? states.get(Integer.parseInt(mark.group(1))) : null;
  }

  /** Takes the room's mark before a tick, and returns the one after it. */
  String ticked(long room, String mark, boolean startsRun) {
    State from = requireNonNull(markedIn(mark));
    SimulatedNode node =
        scene.nodes.stream().filter(SimulatedNode::isStepping).findFirst().orElseThrow();
    recentTicks.computeIfAbsent(room, first -> new ArrayList<>()).add(node);
    if (!node.isLost()) {
      checkNoFork(room, from, node);
      if (startsRun) {
        checkRewinds(room, from, node);
      }
    } else if (from.tree.owner != null && from.tree.owner != node) {
      scene.reach(Milestone.TICK_OF_A_FORMER_OWNER);
    }
    return add(from.tree, from, node);
  }

  private void checkNoFork(long room, State from, SimulatedNode node) {
    if (from.tree.stored == null || !from.descendsFrom(from.tree.stored)) {
      scene.breach("Room %d ticks on %s, but not from its last checkpoint.".formatted(room, node));
    }
    List<Integer> failed = failures.getOrDefault(room, List.of());
    for (State other : from.children) {
      if (other.node != null
          && !other.node.isLost()
          && failed.stream().noneMatch(statesBefore -> statesBefore > other.serial)) {
        scene.breach(
            "Room %d goes on from tick %d on %s, though %s had gone further and has not failed."
                .formatted(room, from.serial, node, other.node));
      }
    }
  }

  private void checkRewinds(long room, State from, SimulatedNode node) {
    Tree tree = from.tree;
    long rewinds = node.rewindsOf(room);
    long excuses = lostNodes() + failures.getOrDefault(room, List.of()).size();
    scene.note(
        "Room %d runs on %s from tick %d, with %d rewinds"
            .formatted(room, node, from.serial, rewinds));
    if (rewinds - tree.rewinds > excuses - tree.excuses) {
      scene.breach("Room %d counts a rewind that no failure explains.".formatted(room));
    } else if (rewinds == tree.rewinds && tree.owner != null && !from.children.isEmpty()) {
      scene.breach("Room %d has lost ticks, and counts no rewind.".formatted(room));
    }
    if (tree.owner != null && tree.owner != node) {
      scene.reach(tree.owner.isLost() ? Milestone.TAKEOVER : Milestone.HANDOVER);
    }
    tree.owner = node;
    tree.rewinds = rewinds;
    tree.excuses = excuses;
    reassigners.remove(room);
  }

  private long lostNodes() {
    return scene.nodes.stream().filter(SimulatedNode::isLost).count();
  }

  /** The store has accepted a transaction. */
  void stored(StoreTransaction transaction) {
    for (Version write : transaction.writes()) {
      byte[] bytes = write.bytes();
      State state = bytes == null ? null : markedIn(new String(bytes, ISO_8859_1));
      if (state == null) {
        continue;
      }
      State before = state.tree.stored;
      if (before == null) {
        state.tree.excuses = lostNodes();
      } else if (!state.descendsFrom(before)) {
        scene.breach(
            "The checkpoint of tick %d does not follow from the one before, of tick %d."
                .formatted(state.serial, before.serial));
      }
      state.tree.stored = state;
      scene.reach(Milestone.CHECKPOINT);
    }
  }

  /** A tick has thrown, so its room may go back to its checkpoint. */
  void failed(long room) {
    scene.note("A tick of room %d failed".formatted(room));
    failures.computeIfAbsent(room, first -> new ArrayList<>()).add(states.size());
  }

  void reassigning(long room, SimulatedNode by) {
    SimulatedNode rival = reassigners.put(room, by);
    if (rival != null && rival != by && !rival.isLost()) {
      scene.reach(Milestone.RACE_FOR_A_ROOM);
    }
  }

  public void forgetRecentTicks() {
    recentTicks.clear();
  }

  /** Whether the room has ticked since {@link #forgetRecentTicks}, and all on one live node. */
  public boolean ticksOnOneLiveNode(long room) {
    List<SimulatedNode> nodes =
        recentTicks.getOrDefault(room, List.of()).stream().distinct().toList();
    return nodes.size() == 1 && nodes.get(0).isRunning() && !nodes.get(0).isLost();
  }
}
