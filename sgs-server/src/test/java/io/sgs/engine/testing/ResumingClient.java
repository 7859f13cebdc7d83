package io.sgs.engine.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sgs.app.Delivery;
import io.sgs.auth.NamePasswordCredentials;
import io.sgs.protocol.ChannelInfo;
import io.sgs.protocol.ResumableInput;
import io.sgs.protocol.ResumableLink;
import io.sgs.protocol.ResumeRequest;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/**
 * A resumable client of a manual {@link TestWorld}, which does nothing unless told to. It hears the
 * lines that a {@link TestLink} does, and "resumed" and "ended: why".
 */
public final class ResumingClient {
  private TestWorld world;
  private final List<String> heard = new ArrayList<>();
  private final List<String> sent = new ArrayList<>();
  private Link link;

  public byte[] key;
  public long position;
  public int receivedSince;
  public long handled;

  /** While set, what the server writes is lost on the way. */
  public boolean deaf;

  /** While set, only the server's progress reports are lost. */
  public boolean missesProgress;

  public ResumingClient(TestWorld world, String name) {
    this.world = world;
    link = new Link();
    link.input =
        world
            .engine()
            .gateway()
            .loginResumable(link, new NamePasswordCredentials(name, new char[0]));
    world.settle();
  }

  /** Leaves its link half open, and asks another node. */
  public void resumeOn(TestWorld node) {
    world = node;
    resume();
  }

  public void resume() {
    link = new Link();
    link.input =
        world
            .engine()
            .gateway()
            .resume(link, new ResumeRequest(key, position, receivedSince, handled));
    world.settle();
  }

  public void send(String text) {
    sendUnsettled(text);
    world.settle();
  }

  /** Hands in a message and runs nothing. */
  public void sendUnsettled(String text) {
    sent.add(text);
    if (!link.closed) {
      link.input.message(text.getBytes(UTF_8));
    }
  }

  public void act(Consumer<ResumableInput> action) {
    action.accept(link.input);
    world.settle();
  }

  public void acknowledge() {
    act(input -> input.acknowledge(position));
  }

  public void drop() {
    link.close();
    world.settle();
  }

  /** The server has gone, and will not hear of this link again. */
  public void forgetLink() {
    link.closed = true;
  }

  public void setWritable(boolean writable) {
    link.writable = writable;
  }

  public boolean isLinked() {
    return !link.closed;
  }

  /** Takes all that has arrived. */
  public List<String> heard() {
    List<String> lines = List.copyOf(heard);
    heard.clear();
    return lines;
  }

  private final class Link implements ResumableLink {
    private final Executor executor = world.linkExecutor();
    ResumableInput input;
    boolean closed;
    boolean writable = true;

    private boolean arrives() {
      return !deaf && !closed && link == this;
    }

    private void hear(String line, boolean counted) {
      if (arrives()) {
        heard.add(line);
        receivedSince += counted ? 1 : 0;
      }
    }

    void close() {
      if (!closed) {
        closed = true;
        executor.execute(() -> input.closed());
      }
    }

    private void end(String line) {
      hear(line, false);
      close();
    }

    @Override
    public void accepted(byte[] firstKey, Duration grace) {
      key = firstKey;
    }

    @Override
    public void resumed(byte[] nextKey, long count) {
      hear("resumed", false);
      if (arrives()) {
        key = nextKey;
        handled = count;
        List<String> again = List.copyOf(sent.subList((int) count, sent.size()));
        executor.execute(() -> again.forEach(text -> input.message(text.getBytes(UTF_8))));
      }
    }

    @Override
    public void progress(long reached, long count) {
      if (arrives() && !missesProgress) {
        position = reached;
        receivedSince = 0;
        handled = count;
      }
    }

    @Override
    public void ended(String reason) {
      end("ended: " + reason);
    }

    @Override
    public Executor executor() {
      return executor;
    }

    @Override
    public InetSocketAddress remoteAddress() {
      return null;
    }

    @Override
    public void loginAccepted() {
      throw new AssertionError("not for a resumable link");
    }

    @Override
    public void disconnected(String reason) {
      throw new AssertionError("not for a resumable link");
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
}
