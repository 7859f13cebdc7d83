package io.sgs.engine.rooms;

import static java.util.Objects.requireNonNull;

import io.sgs.engine.admin.RoomList;
import io.sgs.engine.boot.Role;
import io.sgs.engine.boot.RoomModule;
import io.sgs.engine.commit.Effect;
import io.sgs.engine.config.Settings;
import io.sgs.engine.runtime.ThrottledLog;
import io.sgs.engine.schedule.Call;
import io.sgs.engine.session.Connection;
import io.sgs.engine.session.RoomGateway;
import io.sgs.engine.txn.Owner;
import io.sgs.engine.txn.Transaction;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rooms that run on one server, and what they share. Thread-safe. */
public final class HostedRooms implements RoomModule {
  /** {@link ServiceLoader} finds this. */
  public static final class Provider implements RoomModule.Provider {
    @Override
    public RoomModule create(Parts parts) {
      return new HostedRooms(parts);
    }
  }

  private record Told(HostedRooms rooms, Notice notice) implements Effect {
    @Override
    public void apply() {
      notice.apply(rooms);
    }
  }

  final Parts parts;
  final long checkpointNanos;
  final ThrottledLog log;
  final Ticker ticker;
  final Placement placement;
  final Invitations invitations;
  final Assignments assignments = new Assignments(this);
  final RoomStore store = new RoomStore(this);
  final PlayerLinks links = new PlayerLinks(this);

  /** The checkpoints that are on their way to the store. */
  final Set<SaveCheckpoint> unsaved = ConcurrentHashMap.newKeySet();

  private final Capacity capacity;
  private final Map<Long, RoomHost> hosts = new ConcurrentHashMap<>(); // Only effects change it.
  private volatile boolean started;
  private volatile boolean stopping;
  private final AtomicReference<Refusals> refusals = new AtomicReference<>(Refusals.NONE);

  private HostedRooms(Parts parts) {
    this.parts = parts;
    this.checkpointNanos = parts.config().get(Settings.ROOMS_CHECKPOINT).toNanos();
    this.log = new ThrottledLog(HostedRooms.class, parts.platform());
    this.ticker = new Ticker(parts);
    this.capacity = new Capacity(hosts.values(), parts);
    this.placement = new Placement(capacity, parts, this::isLeaving);
    this.invitations = new Invitations(this);
    parts.peers().onNotice(bytes -> Notice.decode(bytes).ifPresent(notice -> notice.apply(this)));
  }

  @Override
  public Object manager() {
    return store;
  }

  @Override
  public void start(Role.Steps steps) {
    started = true;
    assignments.start(steps);
    parts.peers().onDrain(assignments::shed);
    parts.peers().publish(() -> stopping ? Map.of() : capacity.load().toAttributes());
  }

  /** Runs a transaction of the engine's own, which has no order to keep with any other. */
  void submit(String what, Consumer<Transaction> body) {
    Call.Body<Boolean> call =
        txn -> {
          body.accept(txn);
          return true;
        };
    parts.scheduler().submit(new Call<>(what, Owner.SYSTEM, false, call));
  }

  /** Has a notice take effect on a node, which may be this one, once the transaction commits. */
  void tell(Transaction txn, int node, Notice notice) {
    if (node == parts.node()) {
      txn.attempt().add(new Told(this, notice));
    } else {
      parts.peers().tell(txn, node, notice.encode());
    }
  }

  /** Sends a notice in a transaction of its own. */
  void tell(int node, Notice notice) {
    submit("Telling node " + node + " of a room", txn -> tell(txn, node, notice));
  }

  /** Loads a room, unless it is here already. One that is opened during the boot waits for it. */
  void host(long id) {
    if (started && !stopping && !hosts.containsKey(id)) {
      var host = new RoomHost(this, id);
      hosts.put(id, host);
      host.load(true);
    }
  }

  @Nullable RoomHost find(long id) {
    return hosts.get(id);
  }

  void forget(RoomHost host) {
    hosts.remove(host.id, host);
  }

  @Override
  public RoomGateway.Input connect(Connection connection, String player) {
    return links.add(connection, player);
  }

  @Override
  public void setHeld(boolean held) {
    ticker.setHeld(held);
  }

  @Override
  public boolean isTicking() {
    return ticker.isTicking();
  }

  @Override
  public void rehearse(Transaction txn) {
    long nowNanos = parts.platform().nanoTime();
    var kinds = new HashSet<String>();
    for (RoomRun run : runs().toList()) {
      RoomRecord room =
          kinds.add(run.statistics.row(nowNanos).type()) ? RoomRecord.find(txn, run.id()) : null;
      if (room != null) {
        byte[] stored = requireNonNull(txn.attempt().read(room.checkpointKey()));
        ((RoomState) txn.serializer().read(stored, RoomRun.NO_TRANSACTION).root()).start(run);
      }
    }
  }

  @Override
  public Copies copy(Transaction txn) {
    unsaved.forEach(checkpoint -> checkpoint.checkReadable(txn.serializer()));
    List<Runnable> copies = runs().map(run -> run.copyInto(txn.serializer())).toList();
    return () -> {
      copies.forEach(Runnable::run);
      hosts.values().forEach(RoomHost::reloaded);
    };
  }

  @Override
  public void stop() {
    stopping = true;
    ticker.hurry();
  }

  /** Whether this node is draining or stopping. */
  boolean isLeaving() {
    return stopping || parts.peers().isDraining();
  }

  boolean isStopping() {
    return stopping;
  }

  @Override
  public boolean isIdle() {
    return hosts.values().stream().allMatch(RoomHost::isIdle);
  }

  @Override
  public List<RoomList.Row> rows() {
    long nowNanos = parts.platform().nanoTime();
    return runs().map(run -> run.statistics.row(nowNanos)).toList();
  }

  /** Counts the refusal of a new room, and returns its reason. */
  String refusingRoom(String reason) {
    return refusing(false, reason);
  }

  /** Counts the refusal of a seat, and returns its reason. */
  String refusingSeat(String reason) {
    return refusing(true, reason);
  }

  private String refusing(boolean ofSeat, String reason) {
    refusals.updateAndGet(before -> new Refusals(before.count() + 1, ofSeat, reason));
    return reason;
  }

  @Override
  public Refusals refusals() {
    return Objects.requireNonNull(refusals.get());
  }

  Stream<RoomRun> runs() {
    return hosts.values().stream().map(RoomHost::currentRun).filter(Objects::nonNull);
  }
}
