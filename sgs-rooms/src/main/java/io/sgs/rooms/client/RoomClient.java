package io.sgs.rooms.client;

import static java.util.Objects.requireNonNull;

import io.sgs.client.RoomTransport;
import io.sgs.wire.MalformedFrameException;
import io.sgs.wire.rooms.EntityState;
import io.sgs.wire.rooms.PacketReader;
import io.sgs.wire.rooms.Packets;
import io.sgs.wire.rooms.RecordBinding;
import io.sgs.wire.rooms.RoomEvent;
import io.sgs.wire.rooms.Welcome;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A player's side of rooms: what they see of whichever room the game has seated them in, and their
 * inputs to it.
 *
 * <pre>{@code
 * var room = new RoomClient(client.roomTransport());
 * EntityView<Fighter> fighters = room.entities(Fighter.class);
 * room.setInput(() -> new Input(stick.x(), stick.y()));
 * while (playing) {
 *   room.update();
 *   fighters.forEach(this::draw);
 * }
 * }</pre>
 *
 * <p>Use it from one thread at a time. Nothing changes, and no listener is called, except inside
 * {@link #update}. An exception from a listener is logged.
 *
 * <p>Classes are matched to the server's by their simple names, and fields by their names. They may
 * be the server's own classes. A field that either side lacks is left out.
 */
public final class RoomClient {
  /** Hears which room the player is in. */
  public interface Listener {
    /** The player is in another room. Its entities follow. */
    default void joined() {}

    /** The room has gone back to a checkpoint. Its entities are removed, and are added again. */
    default void rewound() {}

    /** The player has lost their seat, or their session. */
    default void left() {}

    /**
     * The player has a seat in a room that runs on another node, and this client cannot be moved
     * there. It is in no room until {@link #joined} is called. By default this logs a warning.
     *
     * @param reason names the cause and the fix, for the game's developer
     */
    default void unreachable(String reason) {
      log.warn("The player's room cannot be reached. {}", reason);
    }
  }

  private static final Logger log = LoggerFactory.getLogger(RoomClient.class);

  private record EventListener<E extends Record>(Class<E> type, Consumer<? super E> action) {
    void accept(RoomEvent event) {
      action.accept(new RecordBinding<>(type, event.kind()).create(event.values()));
    }
  }

  private final LongSupplier nanoClock;
  private final PacketQueue packets;
  private final Map<String, EntityView<?>> views = new HashMap<>();
  private final List<EventListener<?>> eventListeners = new ArrayList<>();

  /** The listeners are called once an update has brought everything up to date. */
  private final List<Runnable> calls = new ArrayList<>();

  private Listener listener = new Listener() {};
  private @Nullable Supplier<? extends Record> input;
  private boolean interpolating = true;
  private @Nullable Visit visit;

  /** A client on the system's clock. Make it before or after the login. */
  public RoomClient(RoomTransport transport) {
    this(transport, System::nanoTime);
  }

  /**
   * A client on a clock of the caller's, which counts nanoseconds and which any thread may read.
   */
  public RoomClient(RoomTransport transport, LongSupplier nanoClock) {
    this.nanoClock = requireNonNull(nanoClock, "nanoClock");
    this.packets = new PacketQueue(transport, nanoClock);
    transport.listen(packets);
  }

  /** Sets who hears of joining and leaving, in place of any earlier listener. */
  public void setListener(Listener newListener) {
    listener = requireNonNull(newListener, "listener");
  }

  /**
   * The entities of a class, in whichever room the player is. The class needs a constructor with no
   * arguments. If it has an {@code int} field named {@code id}, that is set too.
   *
   * @throws IllegalArgumentException if another class of the same simple name was asked for before
   */
  @SuppressWarnings("unchecked") // The view's class is checked.
  public <E> EntityView<E> entities(Class<E> type) {
    EntityView<?> view = views.get(type.getSimpleName());
    if (view == null) {
      view = new EntityView<>(type);
      views.put(type.getSimpleName(), view);
      if (visit != null) {
        show(visit, nanoClock.getAsLong());
      }
    }
    if (view.type != type) {
      throw new IllegalArgumentException(
          "%s already stands for the entities of this name, so %s cannot."
              .formatted(view.type.getName(), type.getName()));
    }
    return (EntityView<E>) view;
  }

  /**
   * Returns the newest of the room's own synced fields as a record, or null if there are none yet.
   */
  public <S extends Record> @Nullable S state(Class<S> type) {
    Timeline own = visit == null ? null : visit.timelines.get(Packets.ROOM);
    EntityState state = own == null ? null : own.latest();
    if (state == null) {
      return null;
    }
    @Nullable Object[] values = new Object[state.values().length];
    for (int i = 0; i < values.length; i++) {
      values[i] = state.get(i);
    }
    return new RecordBinding<>(type, state.kind()).create(values);
  }

  /** Adds a listener for the events that have this record's name, and returns what removes it. */
  public <E extends Record> Runnable on(Class<E> type, Consumer<? super E> action) {
    var added = new EventListener<>(type, requireNonNull(action, "action"));
    eventListeners.add(added);
    return () -> eventListeners.remove(added);
  }

  /**
   * Sets what {@link #update} asks for an input, once for each of the room's ticks. Null stops
   * that.
   */
  public void setInput(@Nullable Supplier<? extends Record> source) {
    input = source;
  }

  /**
   * Sends one tick's input now, for a program that keeps its own time. It is dropped unless the
   * player has a link to a room.
   *
   * @throws IllegalArgumentException if a value is outside its range
   */
  public void sendInput(Record tickInput) {
    Visit current = visit;
    if (current != null && current.live) {
      current.inputs.add(tickInput, tick());
      packets.send(current.inputPacket(nanoClock.getAsLong()));
      views.values().forEach(view -> view.apply(tickInput));
      packets.sendDue();
    }
  }

  /**
   * Takes what has come, sends the inputs that are due, sets the entities' fields, and calls the
   * listeners. Call it for each frame, or at least once for each of the room's ticks.
   *
   * @throws IllegalArgumentException if an input is outside its range, or a class does not fit
   * @throws IllegalStateException if the server's packets are malformed
   */
  public void update() {
    try {
      for (PacketQueue.Item item; (item = packets.poll()) != null; ) {
        take(item);
      }
      if (visit != null && visit.clock.newest > 0) {
        play(visit, nanoClock.getAsLong());
      }
      packets.sendDue();
    } catch (MalformedFrameException malformed) {
      leave();
      throw new IllegalStateException(
          "The server broke the protocol. " + malformed.getMessage(), malformed);
    } finally {
      List<Runnable> due = List.copyOf(calls);
      calls.clear();
      due.forEach(RoomClient::tell);
    }
  }

  private void take(PacketQueue.Item item) {
    if (item.what() == PacketQueue.What.SESSION_OVER) {
      leave();
    } else if (item.what() == PacketQueue.What.PACKET) {
      var in = new PacketReader(item.packet());
      if (in.type == Packets.WELCOME) {
        enter(new Visit(Welcome.read(in), in.generation, item.dueNanos()));
      } else if (in.type == Packets.LEFT) {
        leave();
      } else if (in.type == Packets.UNREACHABLE) {
        String reason = Packets.readReason(in);
        leave();
        calls.add(() -> listener.unreachable(reason));
      } else if (visit != null && (in.type == Packets.STATE || in.type == Packets.EVENTS)) {
        visit.receive(in, item.dueNanos());
      }
    } else if (visit != null) {
      visit.live = false;
    }
  }

  private void enter(Visit next) {
    Welcome before = visit == null ? null : visit.welcome;
    if (before == null || before.roomId() != next.welcome.roomId()) {
      leave();
      calls.add(listener::joined);
    } else {
      endVisit();
      if (before.rewinds() != next.welcome.rewinds()) {
        calls.add(listener::rewound);
      }
    }
    visit = next;
  }

  private void leave() {
    if (visit != null) {
      endVisit();
      calls.add(listener::left);
    }
  }

  private void endVisit() {
    releaseEvents(requireNonNull(visit), Double.POSITIVE_INFINITY);
    views.values().forEach(view -> view.clear(calls));
    visit = null;
  }

  private void play(Visit current, long nowNanos) {
    current.clock.advance(current.localTicks(nowNanos));
    while (input != null && current.live && current.inputs.takeTurn(nowNanos)) {
      sendInput(input.get());
    }
    if (current.isAcknowledgementDue(nowNanos)) {
      packets.send(current.inputPacket(nowNanos));
    }
    show(current, nowNanos);
    releaseEvents(current, interpolating ? tick() : Double.POSITIVE_INFINITY);
  }

  private void show(Visit current, long nowNanos) {
    var frame = new Frame(tick(), current.decoder.newest(), current.inputs, nowNanos);
    current.timelines.forEach(
        (id, timeline) -> {
          EntityView<?> view = id < Packets.FIRST_ENTITY ? null : views.get(timeline.kind.name());
          if (view == null) {
            timeline.advanceTo(frame.time());
          } else {
            view.show(id, timeline, frame, calls);
          }
        });
    current.timelines.values().removeIf(timeline -> timeline.hasEndedBy(frame.time()));
  }

  private void releaseEvents(Visit current, double time) {
    while (!current.events.isEmpty() && current.events.getFirst().tick() <= time) {
      RoomEvent event = current.events.removeFirst();
      for (EventListener<?> each : eventListeners) {
        if (each.type.getSimpleName().equals(event.kind().name())) {
          calls.add(() -> each.accept(event));
        }
      }
    }
  }

  static void tell(Runnable call) {
    try {
      call.run();
    } catch (RuntimeException failure) {
      log.warn("A room's listener failed.", failure);
    }
  }

  /** With false, entities and events are shown as they arrive, as a test or a robot wants. */
  public void setInterpolating(boolean smooth) {
    interpolating = smooth;
  }

  /**
   * Makes the room's packets fare as on a bad network, to try a game there. Other messages are not
   * affected.
   *
   * @param delay is added to the round trip
   * @param jitter up to this much more is added, at random
   * @param loss the share of state and input packets that are dropped, from 0 to 1
   */
  public void simulateNetwork(Duration delay, Duration jitter, double loss) {
    Duration longest = Duration.ofSeconds(10);
    if (Stream.of(delay, jitter).anyMatch(time -> time.isNegative() || time.compareTo(longest) > 0)
        || !(loss >= 0 && loss <= 1)) {
      throw new IllegalArgumentException(
          "Give a delay and a jitter from 0 to 10 s, and a loss from 0 to 1.");
    }
    packets.simulate(delay, jitter, loss);
  }

  /** Whether the player is in a room, and its packets have begun to come over the present link. */
  public boolean isLive() {
    return visit != null && visit.live && visit.clock.newest > 0;
  }

  /** The id of the player's room, or 0 if they are in none. A lost link does not change it. */
  public long roomId() {
    return visit == null ? 0 : visit.welcome.roomId();
  }

  /** The simple name of the room's class, or null if the player is in none. */
  public @Nullable String roomType() {
    return visit == null ? null : visit.welcome.schema().entities().get(Packets.ROOM).name();
  }

  /** The room's rate, or 0 if the player is in none. */
  public int ticksPerSecond() {
    return visit == null ? 0 : visit.welcome.ticksPerSecond();
  }

  /** The moment of the room that is being shown, in its ticks. */
  public double tick() {
    return visit == null ? 0 : interpolating ? visit.clock.time : visit.clock.newest;
  }

  /** The id of the entity that the player's seat follows, or 0. */
  public int followedId() {
    return visit == null ? 0 : (int) visit.seatField("followed");
  }

  /** The team of the player's seat, or 0. */
  public int team() {
    return visit == null ? 0 : (int) visit.seatField("team");
  }

  /** Whether the player only watches. */
  public boolean isSpectator() {
    return visit != null && visit.seatField("spectator") != 0;
  }

  /** The recent time to the server and back, or zero until it is known. */
  public Duration roundTrip() {
    return Duration.ofNanos(visit == null ? 0 : Math.round(visit.quality.roundTripNanos));
  }

  /** The recent share of state packets that did not come in time, from 0 to 1. */
  public double loss() {
    return visit == null ? 0 : visit.quality.loss;
  }
}
