package io.sgs.protocol;

import io.netty.channel.Channel;
import java.time.Duration;

/**
 * The limits on a {@link StreamLink} that is not idle: how long it may wait for a login, for the
 * rest of a frame or for its peer to close, and how much input it may hold. Event loop only.
 */
final class LinkWatch implements ConnectionWatch.Listener {
  /** With the watch's lateness, still under the second that {@link SessionLink} promises. */
  private static final Duration CLOSE_TIMEOUT = Duration.ofMillis(800);

  private enum Awaited {
    LOGIN,
    FRAME,
    CLOSE
  }

  private final StreamLink link;
  private final Channel channel;
  private final ProtocolContext context;
  private final ConnectionWatch watch;
  private Awaited awaited = Awaited.LOGIN;
  private boolean timingFrame;

  LinkWatch(StreamLink link, Channel channel, ProtocolContext context) {
    this.link = link;
    this.channel = channel;
    this.context = context;
    this.watch = context.watch(this);
  }

  void awaitLogin() {
    await(Awaited.LOGIN, context.loginTimeout());
  }

  /** A frame's time runs from its first bytes, however many reads follow. */
  void awaitRestOfFrame() {
    if (!timingFrame) {
      timingFrame = true;
      await(Awaited.FRAME, context.partialFrameTimeout());
    }
  }

  void frameEnded() {
    timingFrame = false;
  }

  /** It is we who are not reading, so the client is not late. */
  void excuseFrame() {
    watch.clearDeadline();
    timingFrame = false;
  }

  void awaitClose() {
    await(Awaited.CLOSE, CLOSE_TIMEOUT);
  }

  private void await(Awaited next, Duration time) {
    awaited = next;
    watch.setDeadline(time);
  }

  void setHeldBytes(long bytes) {
    watch.setHeldBytes(bytes);
  }

  void close() {
    watch.close();
  }

  @Override
  public void deadlinePassed() {
    switch (awaited) {
      case LOGIN ->
          link.reject("No login came within %d ms.".formatted(context.loginTimeout().toMillis()));
      case FRAME ->
          link.reject(
              "A message was left unfinished for %d ms."
                  .formatted(context.partialFrameTimeout().toMillis()));
      case CLOSE -> LinkSocket.close(channel);
    }
  }

  @Override
  public void shed() {
    link.reject(
        "The server is short of memory for unread input, and this connection held the most.");
  }
}
