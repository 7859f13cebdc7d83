package io.sgs.engine.session;

import static java.util.Objects.requireNonNull;

import io.sgs.auth.Identity;
import io.sgs.engine.outbox.Outbound;
import io.sgs.engine.outbox.Outbox;
import io.sgs.engine.schedule.Strand;
import io.sgs.protocol.SessionInput;
import org.jspecify.annotations.Nullable;

/**
 * A session's part in memory: its link, and the strand that orders its events.
 *
 * <p>Its events are a {@link Login} and, if that is accepted, its {@link Message}s and one {@link
 * Departure}. An end that comes before the acceptance waits for it. Locks are taken in the order
 * roster, session, strand.
 */
final class Session implements SessionInput {
  private final Sessions sessions;
  private final @Nullable Outbox outbox; // null for a session left over from the last boot
  private final Strand strand;

  // Each set once, before the events that use it are added.
  private @Nullable Identity identity;
  private long id;
  private long listener;

  // Guarded by this.
  private boolean accepted;
  private boolean graceful;
  private int inboxBytes;
  private boolean paused;

  private volatile boolean ending;
  private volatile boolean linkClosed;

  // The link's executor only.
  private boolean open;
  private boolean readingPaused;

  @Nullable Session successor; // guarded by the roster

  Session(Sessions sessions, @Nullable Outbox outbox, Strand strand) {
    this.sessions = sessions;
    this.outbox = outbox;
    this.strand = strand;
  }

  @Override
  public void message(byte[] payload) {
    receive(Message.NO_CHANNEL, payload);
  }

  @Override
  public void channelMessage(long channelId, byte[] payload) {
    if (channelId > Message.NO_CHANNEL) {
      receive(channelId, payload);
    }
  }

  private void receive(long channelId, byte[] payload) {
    if (!open || ending || sessions.isStopping()) {
      return;
    }
    Outbox out = requireNonNull(outbox);
    var message = new Message(this, channelId, payload);
    if (!sessions.inboxLimits().canTake(message.inboxBytes())) {
      forceOff("The server is overloaded.");
      return;
    }
    boolean pause;
    synchronized (this) {
      inboxBytes += message.inboxBytes();
      pause = sessions.inboxLimits().add(message.inboxBytes(), inboxBytes);
      paused |= pause;
    }
    if (strand.addWithoutWaking(message)) {
      out.lane().wakeWorkersSoon();
    }
    if (pause && !readingPaused) {
      readingPaused = true;
      out.link().pauseReading();
    }
  }

  /** A message's transaction is durable, so its input can no longer be needed. */
  void handled(int messageBytes) {
    synchronized (this) {
      inboxBytes -= messageBytes;
      if (!sessions.inboxLimits().remove(messageBytes, inboxBytes) || !paused) {
        return;
      }
      paused = false;
    }
    requireNonNull(outbox).lane().execute(this::resumeReading);
  }

  private void resumeReading() {
    synchronized (this) {
      if (paused || !readingPaused) {
        return;
      }
    }
    readingPaused = false;
    requireNonNull(outbox).link().resumeReading();
  }

  @Override
  public void logout() {
    end(true);
  }

  @Override
  public void writable() {
    requireNonNull(outbox).writable();
  }

  @Override
  public void closed() {
    linkClosed = true;
    requireNonNull(outbox).closed();
    end(false);
  }

  void authenticatedAs(Identity player) {
    identity = player;
  }

  void logIn() {
    strand.add(new Login(this));
  }

  /** Called as an effect, once the session is stored. */
  void accept(long storedId, long listenerHandle) {
    id = storedId;
    listener = listenerHandle;
    sessions.live().add(this);
    post(
        link -> {
          open = true;
          link.loginAccepted();
        });
    synchronized (this) {
      accepted = true;
      if (!ending) {
        return;
      }
    }
    depart();
  }

  void refuse(String reason) {
    post(new Outbound.Farewell(link -> link.loginRefused(reason)));
  }

  /** It is ending before the client hears so, or a quick new login would pass for a duplicate. */
  void forceOff(@Nullable String reason) {
    boolean departs = beginToEnd(false);
    post(new Outbound.Farewell(link -> link.disconnected(reason)));
    if (departs) {
      depart();
    }
  }

  void end(boolean loggedOut) {
    if (beginToEnd(loggedOut)) {
      depart();
    }
  }

  /** Returns whether the caller must add the departure. The first cause of an end counts. */
  private synchronized boolean beginToEnd(boolean loggedOut) {
    if (ending) {
      return false;
    }
    ending = true;
    graceful = loggedOut;
    return accepted;
  }

  void depart() {
    if (!sessions.isStopping()) {
      strand.add(new Departure(this));
    }
  }

  void post(Outbound message) {
    if (outbox != null) {
      outbox.post(message);
    }
  }

  Sessions sessions() {
    return sessions;
  }

  @Nullable Outbox outbox() {
    return outbox;
  }

  Identity identity() {
    return requireNonNull(identity);
  }

  long id() {
    return id;
  }

  long listener() {
    return listener;
  }

  boolean isEnding() {
    return ending;
  }

  boolean isLinkClosed() {
    return linkClosed;
  }

  synchronized boolean isGraceful() {
    return graceful;
  }
}
