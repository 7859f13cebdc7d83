package io.sgs.perf.generator;

import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBuf;
import io.sgs.perf.wire.Frames;
import io.sgs.perf.wire.Sockets;
import org.jspecify.annotations.Nullable;

/**
 * One simulated player: logs in, then hands each frame to the subclass's script. Any frame that the
 * script does not ask for is a fault. There may be a million, so keep subclasses small. Shard
 * thread only.
 *
 * <p>A script may give its link up and open another from inside any callback. So every event names
 * the link that it came from, and one from an earlier link is dropped, even if it is a later frame
 * of the read that is being handled.
 */
public abstract class Client {
  protected final Shard shard;
  private final int number;
  private @Nullable Link link;
  private @Nullable ByteBuf partial;
  private @Nullable Resumer resumer; // once a resumable session is accepted
  private long loginDueNanos;
  private boolean online;
  private boolean ready;

  protected Client(Shard shard, int number) {
    this.shard = shard;
    this.number = number;
  }

  public final int number() {
    return number;
  }

  protected String name() {
    return "player-" + number;
  }

  protected String password() {
    return shard.shape().password();
  }

  /** The login was accepted. A script with set-up to do calls {@link #ready} after it. */
  protected void accepted() {
    ready();
  }

  /** The load starts. */
  protected void start() {}

  /** The load has stopped. */
  protected void finish() {}

  protected void message(ByteBuf in, int at, int length) {
    fault("got a message that it did not ask for");
  }

  protected void channelMessage(long channelId, ByteBuf in, int at, int length) {
    fault("got a channel message that it did not ask for");
  }

  protected void roomPacket(ByteBuf in, int at, int length) {
    fault("got a room's packet that it did not ask for");
  }

  protected void joined(long channelId, String channel) {
    fault("was joined to a channel that it did not ask for");
  }

  protected void left(long channelId) {
    fault("was put out of a channel");
  }

  protected void loggedOut() {
    fault("was logged out");
  }

  /** Whether a resumable session that loses its link resumes. If not, the loss is a fault. */
  protected boolean outlivesLink() {
    return false;
  }

  /** It is back, and must send again all but its first {@code handled} messages. */
  protected void resumed(long handled) {}

  /** It may now do its link some harm. */
  protected void disturb() {}

  /** A link given up by {@link #detach} has closed. */
  protected void detachedLinkClosed(Link detached) {}

  protected final void ready() {
    if (!ready) {
      ready = true;
      shard.ready(this);
    }
  }

  protected final boolean isOnline() {
    return online;
  }

  protected final boolean isReady() {
    return ready;
  }

  /** Starts a frame. All that one callback writes leaves in a single write. */
  protected final ByteBuf send(int opcode, int bodyBytes) {
    return Frames.begin(shard.output(this), opcode, bodyBytes);
  }

  protected final ByteBuf sendOnChannel(long channelId, int payloadBytes) {
    return Frames.beginChannelMessage(shard.output(this), channelId, payloadBytes);
  }

  protected final void fault(String what) {
    shard.fault(name() + " " + what);
  }

  /**
   * Checks a number in a sequence that must have no gap or repeat.
   *
   * @return whether it was the expected one
   */
  protected final boolean inSequence(String what, long expected, long actual) {
    if (actual != expected) {
      fault(
          "expected %s %d and got %d: %s"
              .formatted(
                  what,
                  expected,
                  actual,
                  actual < expected ? "a duplicate" : "lost or out of order"));
    }
    return actual == expected;
  }

  protected final void connect(long dueNanos) {
    loginDueNanos = dueNanos;
    link = shard.connect(this);
    noteSignOfLife();
  }

  /** From now on, pings a quiet link, and gives up one that stays silent for {@code limitNanos}. */
  protected final void watchLink(long limitNanos) {
    requireNonNull(resumer).watchLink(limitNanos);
  }

  private void noteSignOfLife() {
    if (resumer != null) {
      resumer.heard();
    }
  }

  final @Nullable Resumer resumer() {
    return resumer;
  }

  /** Stops listening to the link, and returns it still open. */
  protected final @Nullable Link detach() {
    shard.flush();
    Link detached = link;
    link = null;
    if (partial != null) {
      partial.release();
      partial = null;
    }
    if (online) {
      online = false;
      shard.count(Count.ONLINE, -1);
    }
    return detached;
  }

  /** Resets the link behind what has been written to it, and resumes on another. */
  protected final void cutLink() {
    Link cut = detach();
    if (cut != null) {
      cut.reset();
      requireNonNull(resumer).reconnectLater();
    }
  }

  /** Takes {@code frames}. */
  final void write(ByteBuf frames) {
    if (link == null) {
      frames.release();
    } else if (online && resumer != null && resumer.isWorthAcknowledging()) {
      link.write(resumer.writeAcknowledgement(frames));
    } else {
      link.write(frames);
    }
  }

  public final void linkOpened(Link from) {
    if (from.equals(link)) {
      shard.run(this, Client::sendLogin);
    }
  }

  private void sendLogin() {
    if (resumer != null) {
      write(resumer.writeResume(Sockets.ALLOCATOR.directBuffer()));
      return;
    }
    byte[] login = Frames.loginBody(name(), password(), shard.shape().resumable());
    send(Frames.LOGIN, login.length).writeBytes(login);
  }

  /** Borrows {@code bytes}. */
  public final void linkRead(Link from, ByteBuf bytes) {
    if (!from.equals(link)) {
      return;
    }
    shard.readClock();
    noteSignOfLife();
    ByteBuf carried = partial;
    partial = null;
    carried =
        Frames.split(
            carried, bytes, (opcode, in, at, length) -> frame(from, opcode, in, at, length));
    if (from.equals(link)) {
      partial = carried;
    } else if (carried != null) {
      carried.release();
    }
    shard.flush();
  }

  public final void linkClosed(Link from, String reason) {
    if (from.equals(link) && resumer != null && outlivesLink()) {
      detach();
      resumer.reconnectLater();
    } else if (from.equals(link)) {
      fault((online ? "was disconnected: " : "could not log in: ") + reason);
      detach();
    } else {
      shard.run(this, client -> client.detachedLinkClosed(from));
    }
  }

  private void frame(Link from, int opcode, ByteBuf in, int at, int length) {
    if (!from.equals(link)) {
      return;
    }
    try {
      if (online && resumer != null) {
        resumer.frame(opcode, in, at, length);
      } else if (online) {
        dispatch(opcode, in, at, length);
      } else if (resumer != null) {
        resumer.answered(opcode, in, at, length);
      } else {
        loginAnswered(opcode, in, at, length);
      }
    } catch (RuntimeException | AssertionError e) {
      shard.scriptFailed(this, e);
    }
  }

  private void loginAnswered(int opcode, ByteBuf in, int at, int length) {
    boolean resumable = shard.shape().resumable();
    if (opcode == (resumable ? Frames.ACCEPTED_RESUMABLE : Frames.ACCEPTED)) {
      resumer = resumable ? new Resumer(this, in, at, length) : null;
      noteSignOfLife();
      goOnline();
      shard.loginTook(loginDueNanos);
      accepted();
      return;
    }
    if (opcode == Frames.REFUSED) {
      shard.count(Count.REFUSALS, 1);
      fault("was refused: " + Frames.decode(in, at));
    } else {
      fault("got opcode 0x%02x in answer to its login".formatted(opcode));
    }
    requireNonNull(detach()).close();
  }

  final void goOnline() {
    online = true;
    shard.count(Count.ONLINE, 1);
  }

  final void dispatch(int opcode, ByteBuf in, int at, int length) {
    shard.count(Count.RECEIVED, 1);
    switch (opcode) {
      case Frames.MESSAGE -> message(in, at, length);
      case Frames.CHANNEL_MESSAGE -> {
        int idBytes = in.getUnsignedShort(at);
        long id = Frames.channelId(in, at + 2, idBytes);
        channelMessage(id, in, at + 2 + idBytes, length - 2 - idBytes);
      }
      case Frames.JOINED -> {
        int nameBytes = 2 + in.getUnsignedShort(at);
        joined(Frames.channelId(in, at + nameBytes, length - nameBytes), Frames.decode(in, at));
      }
      case Frames.LEFT -> left(Frames.channelId(in, at, length));
      case Frames.ROOM -> roomPacket(in, at, length);
      case Frames.LOGGED_OUT -> loggedOut();
      default -> fault("got the unexpected opcode 0x%02x".formatted(opcode));
    }
  }
}
