package io.sgs.engine.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sgs.auth.NamePasswordCredentials;
import io.sgs.protocol.ResumableInput;
import io.sgs.protocol.ResumableLink;
import io.sgs.protocol.ResumeRequest;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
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
    resumeThrough(world.engine().gateway()::resume);
  }

  public void resumeThrough(BiFunction<ResumableLink, ResumeRequest, ResumableInput> gateway) {
    link = new Link();
    link.input = gateway.apply(link, new ResumeRequest(key, position, receivedSince, handled));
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

  private final class Link extends LineLink implements ResumableLink {
    ResumableInput input;
    boolean closed;

    Link() {
      super(world.linkExecutor());
    }

    private boolean arrives() {
      return !deaf && !closed && link == this;
    }

    @Override
    void hear(String line, boolean reliable) {
      if (arrives()) {
        heard.add(line);
        receivedSince += reliable ? 1 : 0;
      }
    }

    void close() {
      if (!closed) {
        closed = true;
        executor.execute(() -> input.closed());
      }
    }

    @Override
    void end(String line) {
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
  }
}
