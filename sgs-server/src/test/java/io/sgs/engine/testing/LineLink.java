package io.sgs.engine.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sgs.app.Delivery;
import io.sgs.protocol.ChannelInfo;
import io.sgs.protocol.SessionLink;
import java.util.concurrent.Executor;

/** A link that turns what it is told into lines of text. */
abstract class LineLink implements SessionLink {
  final Executor executor;
  volatile boolean writable = true;

  LineLink(Executor executor) {
    this.executor = executor;
  }

  abstract void hear(String line, boolean reliable);

  /** Hears a last line, and closes. */
  abstract void end(String line);

  @Override
  public Executor executor() {
    return executor;
  }

  @Override
  public void loginRefused(String reason) {
    end("refused: " + reason);
  }

  @Override
  public void message(byte[] payload, Delivery delivery) {
    hear(new String(payload, UTF_8), delivery == Delivery.RELIABLE);
  }

  @Override
  public void joined(ChannelInfo channel) {
    hear("joined " + channel.name(), true);
  }

  @Override
  public void left(ChannelInfo channel) {
    hear("left " + channel.name(), true);
  }

  @Override
  public void channelMessage(ChannelInfo channel, byte[] payload, Delivery delivery) {
    hear(channel.name() + ": " + new String(payload, UTF_8), delivery == Delivery.RELIABLE);
  }

  @Override
  public void loggedOut() {
    end("logged out");
  }

  @Override
  public void abort() {
    end("aborted");
  }

  @Override
  public void flush() {}

  @Override
  public boolean isWritable() {
    return writable;
  }

  @Override
  public long unsentBytes() {
    return 0;
  }

  @Override
  public void pauseReading() {}

  @Override
  public void resumeReading() {}
}
