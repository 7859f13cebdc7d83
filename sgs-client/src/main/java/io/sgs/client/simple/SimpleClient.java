package io.sgs.client.simple;

import static java.util.Objects.requireNonNull;

import io.netty.channel.EventLoop;
import io.sgs.client.RoomTransport;
import io.sgs.client.ServerSession;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Logs in to a server with a name and a password. All clients in a JVM share a few daemon threads,
 * so a program must keep a thread of its own alive for as long as it wants to play.
 */
public class SimpleClient implements ServerSession {
  private static final String DEFAULT_CONNECT_TIMEOUT_MILLIS = "5000";
  private static final String DEFAULT_HEARTBEAT_MILLIS = "5000";

  private final SimpleClientListener listener;

  /** One for life, so that the end of a session is heard before the start of the next. */
  private final EventLoop loop = ClientThreads.LOOPS.next();

  private final AtomicReference<@Nullable Session> latest = new AtomicReference<>();
  private final RoomLink room = new RoomLink(loop);

  /** Creates a client, which connects to nothing until {@link #login}. */
  public SimpleClient(SimpleClientListener listener) {
    this.listener = requireNonNull(listener, "listener");
  }

  /**
   * Starts to log in, and returns without waiting. The listener hears {@code loggedIn}, {@code
   * loginFailed}, or {@code disconnected} if the server cannot be reached. After either of the last
   * two, this client can log in again.
   *
   * @param props {@code host}, {@code port}, and optionally {@code connectTimeout} in milliseconds,
   *     which is 5000 by default and unlimited if 0; {@code transport}, which is {@code tcp} (the
   *     default), {@code tls}, {@code ws}, {@code wss} or {@code webtransport}; {@code trust}, a
   *     PEM file of the certificates to trust in place of the JDK's; and {@code path}, the
   *     WebSocket's, which is {@code /sgs/ws} by default. With {@code resume} set to {@code true}
   *     the session outlives its connection; {@code heartbeatMillis} and {@code patienceMillis}
   *     then say how often to check the link and how long to try for another.
   * @throws IllegalArgumentException if a property is missing or out of range
   * @throws IllegalStateException if already connected or connecting
   */
  public void login(Properties props) throws IOException {
    String host = props.getProperty("host", "").strip();
    if (host.isEmpty()) {
      throw new IllegalArgumentException("Set the property host to the server's name or address.");
    }
    int port = number("port", props.getProperty("port"), 1, 0xffff);
    String timeout = props.getProperty("connectTimeout", DEFAULT_CONNECT_TIMEOUT_MILLIS);
    Transport transport =
        Transport.of(props, number("connectTimeout", timeout, 0, Integer.MAX_VALUE));
    Session session =
        new Session(
            listener,
            room,
            loop,
            InetSocketAddress.createUnresolved(host, port),
            transport,
            resuming(props));
    Session previous = latest.get();
    if ((previous != null && !previous.isOver()) || !latest.compareAndSet(previous, session)) {
      throw new IllegalStateException(
          "This client is already connected or connecting. Log out first, or use another client.");
    }
    loop.execute(session::connect);
  }

  private static Resumer.@Nullable Options resuming(Properties props) {
    String resume = props.getProperty("resume", "false").strip();
    if (resume.equalsIgnoreCase("false")) {
      return null;
    }
    if (!resume.equalsIgnoreCase("true")) {
      throw new IllegalArgumentException(
          "The property resume is \"%s\". Set it to true or false.".formatted(resume));
    }
    String heartbeat = props.getProperty("heartbeatMillis", DEFAULT_HEARTBEAT_MILLIS);
    String patience = props.getProperty("patienceMillis");
    return new Resumer.Options(
        number("heartbeatMillis", heartbeat, 1, Integer.MAX_VALUE),
        patience == null ? null : number("patienceMillis", patience, 1, Integer.MAX_VALUE));
  }

  private static int number(String key, @Nullable String text, int least, int most) {
    String digits = text == null ? "" : text.strip();
    long value = digits.matches("[0-9]{1,10}") ? Long.parseLong(digits) : -1;
    if (value < least || value > most) {
      throw new IllegalArgumentException(
          "The property %s is %s. Set it to a string that holds a number from %d to %d."
              .formatted(key, text == null ? "missing" : '"' + text + '"', least, most));
    }
    return (int) value;
  }

  @Override
  public void send(ByteBuffer message) throws IOException {
    session().send(message, /* reliable= */ true);
  }

  @Override
  public void sendUnreliable(ByteBuffer message) throws IOException {
    session().send(message, /* reliable= */ false);
  }

  @Override
  public boolean isConnected() {
    Session session = latest.get();
    return session != null && session.isConnected();
  }

  @Override
  public void logout(boolean force) {
    session().logout(force);
  }

  /** What a {@code RoomClient} needs to play in rooms through this client, in all its sessions. */
  public RoomTransport roomTransport() {
    return room;
  }

  private Session session() {
    Session session = latest.get();
    if (session == null) {
      throw SendQueue.notConnected();
    }
    return session;
  }
}
