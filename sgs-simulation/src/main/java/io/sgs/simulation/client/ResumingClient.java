package io.sgs.simulation.client;

import io.sgs.simulation.history.Entry;
import io.sgs.simulation.history.Frame;
import io.sgs.simulation.net.Connection;
import io.sgs.simulation.seed.Fault;
import io.sgs.simulation.time.Timeline;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A client that does what "Resuming" in docs/reference/protocol.md says, and knows no more than
 * that.
 */
final class ResumingClient extends Client {
  private enum State {
    LOGGING_IN,
    LINKED,
    AWAY,
    RESUMING
  }

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Queued(int message, byte[] frame) {}

  private static final long NEVER = Long.MAX_VALUE;
  private static final long CALM_PATIENCE_NANOS = 20 * Timeline.SECOND;

  private final Supplier<Optional<Connection>> dial;
  private final long patienceNanos;
  private final ArrayDeque<Queued> queue = new ArrayDeque<>();
  private State state = State.LOGGING_IN;
  private byte[] key = {};
  private long position;
  private int since;
  private long handled;
  private long acknowledgeAtNanos = NEVER;

  /** When it next pings, gives the link up or dials. */
  private long actAtNanos = NEVER;

  private boolean pinged;
  private long backOffNanos;

  ResumingClient(Connection connection, Surroundings around, Supplier<Optional<Connection>> dial) {
    super(connection, around);
    this.dial = dial;
    this.patienceNanos = dice.spread(20 * Timeline.MILLISECOND, 10 * Timeline.SECOND);
  }

  @Override
  void sendLogin(String name, String password) {
    history.add(new Entry.OptedIn(number, millis()));
    write(Wire.login(name, password, true));
  }

  @Override
  void sendMessage(int message, @Nullable String channel, String text, boolean mustArrive) {
    boolean reliable = mustArrive || state != State.LINKED || dice.chance(0.8);
    byte[] frame = wire.message(channel, text, reliable);
    history.add(new Entry.Sent(number, message, channel, reliable, millis()));
    if (reliable) {
      queue.add(new Queued(message, frame));
    }
    if (state == State.LINKED) {
      write(frame);
    }
  }

  @Override
  void sendLogout() {
    if (state == State.LINKED) {
      write(Wire.logout());
    }
  }

  @Override
  void linkVanished() {
    if (state == State.LOGGING_IN) {
      stop();
    } else if (state != State.AWAY && dice.chance(0.5)) {
      goAway(); // As when a phone changes networks. Otherwise the heartbeat must find it.
    }
  }

  @Override
  long listen() {
    if (state != State.AWAY) {
      read();
    }
    if (!isClosed() && timeline.nanoTime() >= actAtNanos) {
      act();
    }
    if (!isClosed() && timeline.nanoTime() >= acknowledgeAtNanos) {
      acknowledge();
    }
    if (!isClosed() && state != State.AWAY && faults.strikes(Fault.FLAKY_LINK)) {
      connection().cut();
    }
    long untilDue = Math.min(actAtNanos, acknowledgeAtNanos) - timeline.nanoTime();
    return state == State.AWAY
        ? untilDue
        : Math.min(untilDue, connection().toClient().nanosUntilNews());
  }

  private void read() {
    byte[] bytes = connection().toClient().read();
    if (bytes.length > 0 && state == State.RESUMING && faults.strikes(Fault.LOST_RESUME_REPLY)) {
      connection().cut();
      goAway();
      return;
    }
    for (ByteBuffer body : wire.split(bytes)) {
      if (!isClosed()) {
        take(body);
      }
    }
    if (bytes.length > 0 && state == State.LINKED) {
      pinged = false;
      bePatient();
    }
    if (!isClosed() && connection().toClient().isExhausted()) {
      giveLinkUp();
    }
  }

  private void take(ByteBuffer body) {
    int opcode = body.get(0);
    switch (opcode) {
      case 0x1b -> {
        key = Wire.rest(body.position(1 + Integer.BYTES));
        state = State.LINKED;
        received(Frame.of(Frame.Kind.ACCEPTED));
      }
      case 0x21 -> resumed(body.position(1).getLong(), Wire.rest(body));
      case 0x23 -> progressed(body.position(1).getLong(), body.getLong());
      case 0x22, 0x42 -> {
        received(wire.decode(body));
        history.add(new Entry.Dismissed(number, millis()));
        hangUp();
      }
      case 0x12, 0x41 -> {
        received(wire.decode(body));
        hangUp();
      }
      case 0x30, 0x50, 0x51, 0x52 -> {
        since++;
        received(wire.decode(body));
      }
      case Wire.ROOM -> receivedFromRoom(body);
      case 0x31, 0x53 -> received(wire.decode(body));
      default ->
          throw new IllegalStateException("A resuming client got the opcode " + opcode + ".");
    }
  }

  private void resumed(long handledNow, byte[] nextKey) {
    received(Frame.of(Frame.Kind.RESUMED));
    key = nextKey;
    state = State.LINKED;
    backOffNanos = 0;
    dequeue(handledNow);
    acknowledge();
    queue.forEach(queued -> write(queued.frame));
    if (isLoggingOut()) {
      sendLogout();
    }
  }

  private void progressed(long reached, long handledNow) {
    history.add(new Entry.Reached(number, reached));
    if (reached != position && acknowledgeAtNanos == NEVER) {
      acknowledgeAtNanos = timeline.nanoTime() + dice.spread(1000, Timeline.SECOND);
    }
    position = reached;
    since = 0;
    dequeue(handledNow);
  }

  private void dequeue(long handledNow) {
    if (handledNow < handled || handledNow > handled + queue.size()) {
      throw new IllegalStateException(
          "Client %d was told of %d handled messages, after %d and with %d queued."
              .formatted(number, handledNow, handled, queue.size()));
    }
    for (; handled < handledNow; handled++) {
      history.add(new Entry.Confirmed(number, queue.remove().message));
    }
  }

  private void acknowledge() {
    acknowledgeAtNanos = NEVER;
    history.add(new Entry.Acknowledged(number));
    write(Wire.acknowledge(position));
  }

  private void act() {
    if (state == State.AWAY) {
      dial.get().ifPresentOrElse(this::resumeOn, this::goAway);
    } else if (state == State.LINKED && !pinged) {
      pinged = true;
      write(Wire.ping());
      bePatient();
    } else {
      giveLinkUp();
    }
  }

  private void resumeOn(Connection next) {
    switchTo(next);
    state = State.RESUMING;
    history.add(new Entry.AskedToResume(number, next.number(), millis()));
    write(Wire.resume(position, since, handled, key));
    if (faults.strikes(Fault.LATE_RESUME)) {
      next.slowDown(dice); // It may then reach the server after the client's next try.
    }
    bePatient();
  }

  private void bePatient() {
    actAtNanos = timeline.nanoTime() + (faults.haveStopped() ? CALM_PATIENCE_NANOS : patienceNanos);
  }

  private void giveLinkUp() {
    if (state == State.LOGGING_IN) {
      hangUp();
    } else {
      connection().closeFromClient();
      goAway();
    }
  }

  private void goAway() {
    state = State.AWAY;
    acknowledgeAtNanos = NEVER;
    backOffNanos = Math.min(Timeline.SECOND, 2 * backOffNanos + 5 * Timeline.MILLISECOND);
    boolean staysAway = faults.strikes(Fault.LONG_ABSENCE);
    actAtNanos =
        timeline.nanoTime()
            + dice.spread(backOffNanos / 10, staysAway ? 20 * Timeline.SECOND : backOffNanos);
  }
}
