package io.sgs.client.simple;

import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.EventLoop;
import io.sgs.client.simple.SendQueue.State;
import io.sgs.wire.ChannelIds;
import io.sgs.wire.DatagramFrames;
import io.sgs.wire.Frames;
import io.sgs.wire.MalformedFrameException;
import io.sgs.wire.NodeAddresses;
import io.sgs.wire.Opcodes;
import io.sgs.wire.WireStrings;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.PasswordAuthentication;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One login, from connecting to its last callback, across redirects, relocations and lost links. It
 * turns the server's frames into {@link Callbacks}. Its fields belong to the loop; other threads
 * reach only the {@link SendQueue}.
 */
final class Session implements Frames.Handler {
  static final int MAX_REDIRECTS = 16;

  private static final Logger log = LoggerFactory.getLogger(SimpleClient.class);

  private final EventLoop loop;
  private final Transport transport;
  private final Resumer.@Nullable Options resuming;
  private final SendQueue sends;
  private final Itinerary servers;
  private final Callbacks callbacks;
  private final RoomLink room;
  private @Nullable ServerConnection connection;

  /** Set once the server has agreed that the session is resumable. */
  private @Nullable Resumer resumer;

  /** Kept until the login is answered, in case it is redirected. */
  private @Nullable PasswordAuthentication credentials;

  private int redirects;

  /** Set from a redirect until the node that it names has been reached. */
  private boolean redirected;

  /** Set while the session moves to another server. */
  private byte @Nullable [] relocationKey;

  Session(
      SimpleClientListener listener,
      RoomLink room,
      EventLoop loop,
      InetSocketAddress server,
      Transport transport,
      Resumer.@Nullable Options resuming) {
    this.room = room;
    this.loop = loop;
    this.servers =
        new Itinerary(new Endpoint(server.getHostString(), server.getPort(), transport.path()));
    this.transport = transport;
    this.resuming = resuming;
    this.sends = new SendQueue(loop);
    this.callbacks = new Callbacks(listener, sends);
  }

  /** Any thread. */
  boolean isConnected() {
    return sends.isConnected();
  }

  /** Any thread. */
  boolean isOver() {
    return sends.state() == State.OVER;
  }

  /** Any thread. */
  void send(ByteBuffer message, boolean reliable) throws IOException {
    sends.message(message, reliable);
  }

  /** Any thread. */
  void logout(boolean force) {
    if (!force) {
      sends.logout();
      return;
    }
    // Locked so that whoever sees the session over, and logs in again, queues behind its end.
    synchronized (sends) {
      if (!sends.isConnected()) {
        throw SendQueue.notConnected();
      }
      loop.execute(this::closeByForce);
      sends.end();
    }
  }

  private void closeByForce() {
    close();
    callbacks.disconnected("The client closed the connection.");
  }

  /** Drops the present connection, if any, for a new one. */
  void connect() {
    hangUp();
    Endpoint server = servers.current();
    connection = new ServerConnection(this, transport.to(server));
    connection.open(loop, server.host(), server.port());
  }

  void reconnect() {
    servers.advance();
    connect();
  }

  private void hangUp() {
    if (connection != null) {
      connection.close();
      connection = null;
    }
  }

  void connected(Channel channel) {
    redirected = false;
    sends.connected();
    ByteBuf greeting = Unpooled.buffer();
    if (resumer != null) {
      resumer.writeRequest(greeting, transport.takesPaths());
      resumer.watchLink();
    } else if (relocationKey != null) {
      Frames.writeRelocate(greeting, relocationKey);
    } else {
      try {
        if (credentials == null) {
          credentials = callbacks.credentials();
        }
        Frames.writeLogin(
            greeting,
            credentials.getUserName(),
            new String(credentials.getPassword()),
            Frames.FEATURE_DISCONNECT_REASON
                | (resuming == null ? 0 : Frames.FEATURE_RESUME)
                | (transport.takesPaths() ? Frames.FEATURE_PATHS : 0));
      } catch (RuntimeException | Error e) {
        failInListener("getPasswordAuthentication", e);
      }
    }
    if (!isOver()) {
      sends.greet(channel, greeting);
    }
  }

  /** Some bytes have come, if not yet a whole frame. */
  void heard() {
    if (resumer != null) {
      resumer.heard();
    }
  }

  @Override
  public void frame(int opcode, ByteBuf body) {
    State state = sends.state();
    if (opcode == Opcodes.DISCONNECTED) {
      fail(WireStrings.read(body));
    } else if (state == State.LOGGING_IN) {
      loginAnswer(opcode, body);
    } else if (relocationKey != null) {
      relocationAnswer(opcode, body);
    } else if (state == State.RECONNECTING) {
      resumeAnswer(opcode, body);
    } else if (state != State.OVER && resumer != null) {
      resumableTraffic(resumer, opcode, body);
    } else if (state != State.OVER) {
      traffic(opcode, body);
    }
  }

  /** A datagram may overtake the answer to a login, or the join of its channel. */
  void datagram(int opcode, ByteBuf body) {
    if (!DatagramFrames.mayBeLost(opcode, body, DatagramFrames.ROOM_STATE)) {
      throw unexpected(opcode);
    }
    if (sends.state() == State.OPEN) {
      switch (opcode) {
        case Opcodes.UNRELIABLE_MESSAGE -> traffic(Opcodes.MESSAGE, body);
        case Opcodes.UNRELIABLE_CHANNEL_MESSAGE -> traffic(Opcodes.CHANNEL_MESSAGE, body);
        default -> traffic(opcode, body);
      }
    }
  }

  private void loginAnswer(int opcode, ByteBuf body) {
    switch (opcode) {
      case Opcodes.LOGIN_ACCEPTED -> accepted();
      case Opcodes.RESUMABLE_ACCEPTED -> {
        if (resuming == null) {
          throw unexpected(opcode);
        }
        resumer = new Resumer(this, sends, loop, resuming, body);
        resumer.watchLink();
        sends.makeResumable();
        accepted();
      }
      case Opcodes.LOGIN_REFUSED -> {
        String reason = WireStrings.read(body);
        end(() -> callbacks.loginFailed(reason));
      }
      case Opcodes.LOGIN_REDIRECT -> {
        if (++redirects > MAX_REDIRECTS) {
          fail("The login was redirected more than " + MAX_REDIRECTS + " times.");
        } else {
          servers.goTo(transport.endpointOf(NodeAddresses.read(body)));
          redirected = true;
          connect();
        }
      }
      default -> throw unexpected(opcode);
    }
  }

  private void accepted() {
    credentials = null;
    servers.linked();
    sends.open();
    room.linked(sends);
    callbacks.loggedIn();
  }

  private void resumeAnswer(int opcode, ByteBuf body) {
    switch (opcode) {
      case Opcodes.RECONNECTED -> {
        requireNonNull(resumer).resumed(body);
        servers.linked();
        room.linked(sends);
        callbacks.reconnected();
      }
      case Opcodes.MOVE -> move(body);
      case Opcodes.RECONNECT_REFUSED -> fail(WireStrings.read(body));
      default -> throw unexpected(opcode);
    }
  }

  private void relocationAnswer(int opcode, ByteBuf body) {
    switch (opcode) {
      case Opcodes.RELOCATED -> {
        relocationKey = null;
        resume();
      }
      case Opcodes.RELOCATE_REFUSED -> fail(WireStrings.read(body));
      default -> throw unexpected(opcode);
    }
  }

  private void resumableTraffic(Resumer place, int opcode, ByteBuf body) {
    switch (opcode) {
      case Opcodes.MESSAGE, Opcodes.CHANNEL_MESSAGE, Opcodes.JOINED, Opcodes.LEFT -> {
        place.count(body.readableBytes());
        traffic(opcode, body);
      }
      case Opcodes.PROGRESS -> place.progress(body);
      case Opcodes.NODES -> servers.setOthers(readNodes(body));
      case Opcodes.MOVE -> move(body);
      case Opcodes.UNRELIABLE_MESSAGE -> traffic(Opcodes.MESSAGE, body);
      case Opcodes.UNRELIABLE_CHANNEL_MESSAGE -> traffic(Opcodes.CHANNEL_MESSAGE, body);
      case Opcodes.LOGGED_OUT, Opcodes.ROOM -> traffic(opcode, body);
      default -> throw unexpected(opcode);
    }
  }

  private void traffic(int opcode, ByteBuf body) {
    switch (opcode) {
      case Opcodes.MESSAGE -> callbacks.message(body);
      case Opcodes.CHANNEL_MESSAGE -> callbacks.channelMessage(ChannelIds.readPrefixed(body), body);
      case Opcodes.JOINED -> join(WireStrings.read(body), ChannelIds.readRest(body));
      case Opcodes.LEFT -> callbacks.left(ChannelIds.readRest(body));
      case Opcodes.LOGGED_OUT -> end(callbacks::loggedOut);
      case Opcodes.ROOM -> room.received(Frames.readRest(body));
      case Opcodes.SUSPEND -> suspend();
      case Opcodes.RESUME -> resume();
      case Opcodes.RELOCATE_TO -> relocate(body);
      default -> throw unexpected(opcode);
    }
  }

  private void join(String name, long id) {
    try {
      callbacks.joined(name, id);
    } catch (RuntimeException | Error e) {
      failInListener("joinedChannel", e);
    }
  }

  private void suspend() {
    if (sends.state() == State.OPEN) {
      sends.suspend();
      callbacks.reconnecting();
    }
  }

  private void resume() {
    if (sends.state() == State.SUSPENDED) {
      sends.open();
      callbacks.reconnected();
    }
  }

  private void relocate(ByteBuf body) {
    if (sends.state() == State.OPEN) {
      throw unexpected(Opcodes.RELOCATE_TO);
    }
    servers.goTo(transport.endpointOf(NodeAddresses.read(body)));
    relocationKey = Frames.readRest(body);
    sends.drain();
    connect();
  }

  private List<Endpoint> readNodes(ByteBuf body) {
    return NodeAddresses.readRest(body).stream().map(transport::endpointOf).toList();
  }

  /**
   * Play is held until the session is at the named node, so the first try starts at once. A node
   * that turns a try away gets the usual delay, or two such nodes would keep the client spinning.
   */
  private void move(ByteBuf body) {
    List<Endpoint> nodes = readNodes(body);
    boolean atOnce = sends.state() == State.OPEN && !nodes.isEmpty();
    servers.setOthers(nodes);
    leaveServer("The server sent the session to another node.");
    if (atOnce && !isOver()) {
      requireNonNull(resumer).retryNow();
    }
  }

  /** As {@link #lost}, when any other server is a better bet than this one. */
  void leaveServer(String reason) {
    // A try that fails must not start the round again, or it might never reach the last server.
    if (sends.state() == State.OPEN) {
      servers.avoidCurrent();
    }
    lost(reason);
  }

  /** The connection has ended, or could not be made. */
  void lost(String reason) {
    if (redirected && redirects < MAX_REDIRECTS && !isOver()) {
      // That node has had no login, and the next redirect may name a live one.
      redirected = false;
      servers.goToNamed();
      connect();
      return;
    }
    if (resumer == null || isOver()) {
      fail(reason);
      return;
    }
    hangUp();
    resumer.retryLater(reason);
    if (sends.linkLost()) {
      room.unlinked(false);
      callbacks.reconnecting();
    }
  }

  /** Nonsense has come. While the server is away, something else may be answering in its place. */
  void broken(String reason) {
    if (sends.state() == State.RECONNECTING) {
      lost(reason);
    } else {
      fail(reason);
    }
  }

  void fail(String reason) {
    end(() -> callbacks.disconnected(reason));
  }

  private void failInListener(String method, Throwable cause) {
    log.error("The listener's {} failed, which ends the session.", method, cause);
    fail("The listener's " + method + " failed: " + cause);
  }

  private void end(Runnable lastCallback) {
    if (sends.end()) {
      close();
      lastCallback.run();
    }
  }

  private void close() {
    sends.drain();
    hangUp();
    if (resumer != null) {
      resumer.stop();
    }
    credentials = null;
    room.unlinked(true);
    callbacks.leftAll();
  }

  private static MalformedFrameException unexpected(int opcode) {
    return new MalformedFrameException("Opcode 0x%02x was not expected.".formatted(opcode));
  }
}
