package io.sgs.rooms;

import static java.util.Objects.requireNonNull;

import io.sgs.app.ManagedObject;
import io.sgs.app.Task;
import io.sgs.engine.rooms.Attachment;
import io.sgs.engine.rooms.RoomMessage;
import io.sgs.engine.rooms.RoomRun;
import io.sgs.engine.rooms.RoomState;
import io.sgs.wire.rooms.EntityHistory;
import io.sgs.wire.rooms.PacketWriter;
import io.sgs.wire.rooms.Packets;
import io.sgs.wire.rooms.Welcome;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Runs one tick of a game's room, in this order:
 *
 * <ol>
 *   <li>The world's messages are handled, which may add and remove seats.
 *   <li>Each seat's link is looked at, and its next input is taken.
 *   <li>The game's tick runs.
 *   <li>Each entity's synced fields are read once, for all seats.
 *   <li>Each connected seat is sent its events and its view.
 *   <li>Removed entities give up their indexes.
 * </ol>
 *
 * <p>Nothing here is stored. All that a checkpoint needs is in the room itself.
 */
final class RunningRoom implements RoomState.Running {
  final RoomType type;
  final Slots slots;
  final Grid grid;
  final TickEvents events;
  EntityHistory ownFields;

  // These are scratch space.
  final PacketWriter out = new PacketWriter();
  final long[] values = new long[Packets.MAX_FIELDS];

  private final Room<?> room;
  private final RoomRun run;
  private final Welcome welcome;
  private final RandomGenerator random;
  private final List<Entities<?>> sets = new ArrayList<>();
  private @Nullable Tick tick;
  private boolean closing;

  RunningRoom(Room<?> room, RoomRun run) {
    this.room = room;
    this.run = run;
    this.type = RoomType.of(room.getClass());
    this.slots = new Slots(type);
    this.grid = new Grid(slots);
    this.events = new TickEvents(type);
    this.welcome = new Welcome(run.id(), run.rewinds(), room.ticksPerSecond, type.schema);
    this.random = new SplittableRandom(run.platform().randomSeed());
    this.ownFields = new EntityHistory(Packets.ROOM, type.own.layout(Packets.ROOM));
    for (RoomType.EntitySet set : type.sets) {
      Entities<?> entities = RoomType.entitiesOf(room, set);
      entities.members.forEach(entity -> room.ids.keep(entity.id));
      sets.add(entities);
    }
    room.running = this;
  }

  /** Clients are welcomed anew if what is sent has changed. Otherwise they notice nothing. */
  @Override
  public void takeOver(RoomState.Running replaced) {
    var original = (RunningRoom) replaced;
    if (!type.sendsAs(original.type) || !welcome.equals(original.welcome)) {
      return;
    }
    ownFields = original.ownFields;
    slots.takeOver(original.slots, type.own);
    for (int i = 0; i < sets.size(); i++) {
      EntityType members = type.sets.get(i).type();
      sets.get(i).members.forEach(entity -> slots.reoccupy(entity, members));
    }
    for (Seat seat : room.seats.values()) {
      Viewer viewer = requireNonNull(original.room.seats.get(seat.player())).viewer;
      seat.viewer = viewer == null ? null : new Viewer(this, seat, viewer);
    }
  }

  @Override
  public void tick(List<RoomMessage> messages) {
    Tick current =
        new Tick(++room.tickNumber, room.ticksPerSecond, run.platform().wallMillis(), random);
    tick = current;
    if (current.number() == 1) {
      room.opened();
    }
    for (int i = 0; i < messages.size(); i++) {
      handle(messages.get(i));
    }
    room.seats.values().forEach(this::receive);
    room.tick(current);
    if (closing) {
      room.closing();
    }
    checkLive();
    record(current.number());
    send(current.number());
    sweep();
  }

  private void handle(RoomMessage message) {
    if (message instanceof RoomMessage.Join join) {
      join(join);
    } else if (message instanceof RoomMessage.Leave leave) {
      leave(leave.player());
    } else if (message instanceof RoomMessage.Note note) {
      room.received(note.body());
    } else if (message instanceof RoomMessage.Failed failed) {
      room.taskFailed(failed.task(), failed.reason());
    } else {
      close();
    }
  }

  private void join(RoomMessage.Join join) {
    Seat earlier = room.seats.get(join.player());
    if (earlier != null && earlier.spectator == join.spectator() && join.details() == null) {
      return;
    }
    leave(join.player());
    var seat = new Seat(join.player());
    seat.spectator = join.spectator();
    seat.details = join.details();
    room.seats.put(seat.player(), seat);
    connect(seat);
    room.joined(seat);
  }

  private void leave(String player) {
    Seat seat = room.seats.remove(player);
    if (seat == null) {
      return;
    }
    seat.viewer = null;
    room.left(seat);
    for (Entities<?> set : sets) {
      set.members.stream().filter(entity -> entity.owner() == seat).forEach(Entity::remove);
    }
  }

  private void connect(Seat seat) {
    if (seat.viewer == null || seat.viewer.hasEnded()) {
      Attachment attachment = run.attach(seat.player(), welcome);
      seat.viewer = attachment == null ? null : new Viewer(this, seat, attachment);
    }
  }

  private void receive(Seat seat) {
    connect(seat);
    if (seat.viewer != null) {
      seat.viewer.receive();
    }
  }

  private void record(long number) {
    type.own.read(room, values, ownFields);
    ownFields.record(number, values);
    for (int i = 0; i < sets.size(); i++) {
      List<? extends Entity> members = sets.get(i).members;
      for (int j = 0; j < members.size(); j++) {
        slots.record(members.get(j), type.sets.get(i), number);
      }
    }
  }

  private void send(long number) {
    double radii = 0;
    int limitedViews = 0;
    for (Seat seat : room.seats.values()) {
      centerView(seat);
      if (seat.viewer != null && Double.isFinite(seat.radius)) {
        radii += seat.radius;
        limitedViews++;
      }
    }
    grid.fill(limitedViews == 0 ? 0 : radii / limitedViews);
    long nowNanos = run.platform().nanoTime();
    for (Seat seat : room.seats.values()) {
      if (seat.viewer != null) {
        seat.viewer.send(number, nowNanos);
      }
    }
    events.clear();
  }

  private void centerView(Seat seat) {
    Slot followed = seat.followed == null ? null : slots.of(seat.followed);
    if (followed == null) {
      seat.followed = null;
    } else if (followed.placed) {
      seat.x = followed.x;
      seat.y = followed.y;
      seat.z = followed.z;
    }
  }

  private void sweep() {
    for (Entities<?> set : sets) {
      set.members.removeIf(
          entity -> {
            entity.events = null;
            if (entity.isRemoved()) {
              slots.free(entity);
              room.ids.free(entity.id);
            }
            return entity.isRemoved();
          });
    }
  }

  boolean canSee(Seat seat, Entity entity) {
    return room.canSee(seat, entity);
  }

  Tick currentTick() {
    return requireNonNull(tick);
  }

  void commit(Task task) {
    if (task instanceof ManagedObject) {
      throw new IllegalArgumentException(
          "A room cannot commit %s, which is a ManagedObject. Commit a plain task."
              .formatted(task.getClass().getName()));
    }
    run.commit(task);
  }

  void close() {
    closing = true;
    run.close();
  }

  long id() {
    return run.id();
  }

  void checkLive() {
    run.checkLive();
  }

  @Override
  public int ticksPerSecond() {
    return room.ticksPerSecond;
  }

  @Override
  public int seatCount() {
    return room.seats.size();
  }

  @Override
  public int entityCount() {
    return room.ids.count();
  }

  @Override
  public String typeName() {
    return type.own.kind.name();
  }
}
