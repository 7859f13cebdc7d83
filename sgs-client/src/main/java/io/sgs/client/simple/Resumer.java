package io.sgs.client.simple;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.netty.buffer.ByteBuf;
import io.netty.channel.EventLoop;
import io.sgs.wire.Frames;
import io.sgs.wire.ResumeFrames;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a resumable session's place in what the server sends, and decides when to acknowledge,
 * ping, give a link up, try another and stop trying. Loop only.
 */
final class Resumer {
  /**
   * @param patienceMillis null to go by the server's grace period
   */
  record Options(int heartbeatMillis, @Nullable Integer patienceMillis) {}

  private static final int ACKNOWLEDGE_MILLIS = 750;
  private static final int ACKNOWLEDGE_BYTES = 256 << 10;

  /**
   * The server keeps each message until it is acknowledged. If many small messages waited for the
   * timer, they would survive the server's young collections and fill its heap.
   */
  private static final int ACKNOWLEDGE_MESSAGES = 128;

  private static final int FIRST_RETRY_MILLIS = 50;
  private static final int LONGEST_RETRY_MILLIS = 3000;

  /** The grace period stands still while the server is down, so we must outlast both. */
  private static final long DOWNTIME_MILLIS = 120_000;

  private final Session session;
  private final SendQueue sends;
  private final EventLoop loop;
  private final int heartbeatMillis;
  private final long patienceMillis;

  private byte[] key;
  private long position;
  private int receivedSince;
  private long unacknowledgedBytes;
  private int unacknowledgedMessages;

  /** Counted, not timed, so that a pause of this JVM is not taken for the server's silence. */
  private int silentBeats;

  private int retryMillis = FIRST_RETRY_MILLIS;
  private String lastFailure = "";

  /** The heartbeat while there is a link, and otherwise the next try. */
  private @Nullable Future<?> linkTimer;

  private @Nullable Future<?> acknowledgeTimer;
  private @Nullable Future<?> patienceTimer;

  /** Borrows the body of the frame that accepted the login. */
  Resumer(Session session, SendQueue sends, EventLoop loop, Options options, ByteBuf accepted) {
    this.session = session;
    this.sends = sends;
    this.loop = loop;
    long graceMillis = Integer.toUnsignedLong(Frames.readInt(accepted));
    this.key = Frames.readRest(accepted);
    this.heartbeatMillis = options.heartbeatMillis;
    this.patienceMillis =
        options.patienceMillis == null ? graceMillis + DOWNTIME_MILLIS : options.patienceMillis;
  }

  void watchLink() {
    cancel(linkTimer);
    heard();
    linkTimer =
        loop.scheduleWithFixedDelay(this::beat, heartbeatMillis, heartbeatMillis, MILLISECONDS);
  }

  void heard() {
    silentBeats = -1;
  }

  private void beat() {
    if (++silentBeats == 1) {
      sends.ping();
    } else if (silentBeats > 1) {
      session.leaveServer("The server has gone silent.");
    }
  }

  /** A reliable message, a join or a leave has come. */
  void count(int bytes) {
    receivedSince++;
    unacknowledgedMessages++;
    unacknowledgedBytes += bytes;
  }

  void progress(ByteBuf body) {
    long reached = Frames.readLong(body);
    sends.handledThrough(Frames.readLong(body));
    receivedSince = 0;
    if (reached == position) {
      return;
    }
    position = reached;
    sends.acknowledgeWithNextWrite(position);
    if (unacknowledgedBytes >= ACKNOWLEDGE_BYTES
        || unacknowledgedMessages >= ACKNOWLEDGE_MESSAGES) {
      acknowledge();
    } else if (acknowledgeTimer == null) {
      acknowledgeTimer = loop.schedule(this::acknowledge, ACKNOWLEDGE_MILLIS, MILLISECONDS);
    }
  }

  private void acknowledge() {
    cancel(acknowledgeTimer);
    acknowledgeTimer = null;
    unacknowledgedBytes = 0;
    unacknowledgedMessages = 0;
    sends.acknowledgeNow();
  }

  /** The link has gone, or a try at another has failed. */
  void retryLater(String failure) {
    lastFailure = failure;
    if (patienceTimer == null) {
      patienceTimer = loop.schedule(this::giveUp, patienceMillis, MILLISECONDS);
    }
    cancel(linkTimer);
    int delayMillis = ThreadLocalRandom.current().nextInt(retryMillis / 4, retryMillis);
    linkTimer = loop.schedule(session::reconnect, delayMillis, MILLISECONDS);
    retryMillis = Math.min(2 * retryMillis, LONGEST_RETRY_MILLIS);
  }

  /** Cuts the wait of {@link #retryLater} short. */
  void retryNow() {
    cancel(linkTimer);
    session.reconnect();
  }

  private void giveUp() {
    session.fail(
        "The session could not be resumed within %d ms. Log in again. %s"
            .formatted(patienceMillis, lastFailure));
  }

  void writeRequest(ByteBuf out, boolean takesPaths) {
    ResumeFrames.writeRequest(out, takesPaths, position, receivedSince, sends.handled(), key);
  }

  void resumed(ByteBuf body) {
    sends.handledThrough(Frames.readLong(body));
    key = Frames.readRest(body);
    cancel(patienceTimer);
    patienceTimer = null;
    retryMillis = FIRST_RETRY_MILLIS;
    sends.sendAgain(position);
  }

  void stop() {
    cancel(linkTimer);
    cancel(acknowledgeTimer);
    cancel(patienceTimer);
  }

  private static void cancel(@Nullable Future<?> timer) {
    if (timer != null) {
      timer.cancel(false);
    }
  }
}
