package io.sgs.records;

import static java.util.Objects.requireNonNull;

import io.sgs.client.ClientChannel;
import io.sgs.client.ClientChannelListener;
import io.sgs.client.RoomTransport;
import io.sgs.client.simple.SimpleClient;
import io.sgs.client.simple.SimpleClientListener;
import java.io.IOException;
import java.net.PasswordAuthentication;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Properties;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A {@link RecordClient} on a {@link SimpleClient}, with all of its transports and its resuming.
 */
public final class SimpleRecordClient extends RecordClient {
  /**
   * Hears what becomes of the connection, as a {@link io.sgs.client.ServerSessionListener} does.
   */
  public interface Listener {
    /** A resumable session has lost its link. Requests wait for the next. */
    default void reconnecting() {}

    /** What was missed follows. */
    default void reconnected() {}

    /** A session is over. Its requests have failed, and the mirrors are empty. */
    default void disconnected(boolean graceful, @Nullable String reason) {}

    /** A message has come on a channel that the game made itself, and not for events. */
    default void receivedOnChannel(ClientChannel channel, ByteBuffer message) {}
  }

  private record Login(
      PasswordAuthentication credentials, CompletableFuture<@Nullable Void> done) {}

  private static final Logger LOG = LoggerFactory.getLogger(SimpleRecordClient.class);

  private final Listener listener;
  private final SimpleClient client = new SimpleClient(new Link());

  /** The login under way. */
  private final AtomicReference<@Nullable Login> login = new AtomicReference<>();

  /** Names of mirrors that wait for a session, in which to ask the server about them. */
  private final Queue<String> uncheckedKinds = new ConcurrentLinkedQueue<>();

  /** What {@link #leave} has promised, until the session ends. */
  private final AtomicReference<@Nullable CompletableFuture<@Nullable Void>> leaving =
      new AtomicReference<>();

  private volatile int version;

  /** A client that hears nothing of its connection. */
  public SimpleRecordClient() {
    this(new Listener() {});
  }

  /** A client that tells a listener of its connection. */
  public SimpleRecordClient(Listener listener) {
    this.listener = requireNonNull(listener, "listener");
  }

  /**
   * Sets the {@linkplain Api#version version} of the game's API that this client was built for.
   * Later logins state it to the server. The default is 0, which states none.
   *
   * @throws IllegalArgumentException if it is negative
   */
  public void setVersion(int version) {
    if (version < 0) {
      throw new IllegalArgumentException("A version cannot be negative, as " + version + " is.");
    }
    this.version = version;
  }

  /**
   * Connects and logs in. Add listeners first, so that they miss nothing. The future fails with an
   * {@code IOException} that gives the reason, or with a {@link RequestFailedException} whose code
   * is {@code client_too_old}. After that, or a disconnect, it may log in again.
   *
   * @param props {@code host}, {@code port}, and the rest of {@link SimpleClient#login}
   * @throws IllegalStateException if it is connected or connecting
   * @throws IllegalArgumentException if a property is missing or wrong
   */
  public CompletableFuture<@Nullable Void> login(String name, String password, Properties props) {
    var attempt =
        new Login(
            new PasswordAuthentication(requireNonNull(name, "name"), password.toCharArray()),
            new CompletableFuture<>());
    if (client.isConnected() || !login.compareAndSet(null, attempt)) {
      throw new IllegalStateException(
          "This client is already connected or connecting. Log out first, or use another client.");
    }
    try {
      client.login(props);
    } catch (IOException failure) {
      login.set(null);
      attempt.done.completeExceptionally(failure);
    } catch (RuntimeException mistake) {
      login.set(null);
      throw mistake;
    }
    return attempt.done;
  }

  /** Whether it has a session, even one that is reconnecting. */
  public boolean isConnected() {
    return client.isConnected();
  }

  /**
   * Logs out, after the answers to earlier requests; or with {@code force}, at once, as {@link
   * SimpleClient#logout} does.
   */
  public void logout(boolean force) {
    client.logout(force);
  }

  /**
   * Logs out, if there is a session. The future completes once that is over and the client is ready
   * for another login, in place of a call of {@link Listener#disconnected}.
   */
  public CompletableFuture<@Nullable Void> leave() {
    var left = new CompletableFuture<@Nullable Void>();
    var earlier = leaving.compareAndExchange(null, left);
    if (earlier != null) {
      return earlier;
    } else if (client.isConnected()) {
      client.logout(false);
    } else if (leaving.compareAndSet(left, null)) {
      left.complete(null);
    }
    return left;
  }

  /** As {@link SimpleClient#roomTransport}. */
  public RoomTransport roomTransport() {
    return client.roomTransport();
  }

  @Override
  protected void send(ByteBuffer message) throws IOException {
    client.send(message);
  }

  @Override
  void checkKind(String kind) {
    uncheckedKinds.add(kind);
    askAboutKinds();
  }

  private void askAboutKinds() {
    String kind;
    while (client.isConnected() && (kind = uncheckedKinds.poll()) != null) {
      var unused = request(Wire.KIND, Map.of("name", kind)).exceptionally(this::logUnknownKind);
    }
  }

  /**
   * The mirror goes on working, because a game may later make a kind that it never declared. Other
   * failures say nothing about the name: a server of 0.1.0 does not know the request.
   */
  private @Nullable Object logUnknownKind(Throwable failure) {
    if (failure.getCause() instanceof RequestFailedException refusal
        && refusal.code().equals(Wire.UNKNOWN_KIND)) {
      LOG.error("{}", refusal.getMessage());
    }
    return null;
  }

  private final class Link implements SimpleClientListener, ClientChannelListener {
    // Only the client's thread uses these fields.

    /** Whether the session that ends next was ever accepted. */
    private boolean accepted;

    /** Why the login fails, once the server has ended its session. */
    private @Nullable RequestFailedException tooOld;

    @Override
    public PasswordAuthentication getPasswordAuthentication() {
      return requireNonNull(login.get()).credentials;
    }

    @Override
    public void loggedIn() {
      if (version == 0) {
        accept();
      } else {
        var unused =
            request(Wire.VERSION, Map.of("version", version))
                .whenComplete(
                    (answer, failure) ->
                        versionAnswered(failure == null ? null : failure.getCause()));
      }
    }

    /** Any other error lets the login stand: a server of 0.1.0 does not know the request. */
    private void versionAnswered(@Nullable Throwable failure) {
      if (failure instanceof RequestFailedException refusal
          && refusal.code().equals(Wire.CLIENT_TOO_OLD)) {
        tooOld = refusal;
        if (client.isConnected()) {
          client.logout(false);
        }
      } else if (client.isConnected()) {
        accept();
      }
    }

    private void accept() {
      accepted = true;
      askAboutKinds();
      requireNonNull(login.getAndSet(null)).done.complete(null);
    }

    @Override
    public void loginFailed(String reason) {
      Exception failure = tooOld == null ? new IOException(reason) : tooOld;
      tooOld = null;
      requireNonNull(login.getAndSet(null)).done.completeExceptionally(failure);
    }

    @Override
    public void disconnected(boolean graceful, @Nullable String reason) {
      boolean wasAccepted = accepted;
      accepted = false;
      ended();
      var left = leaving.getAndSet(null);
      if (!wasAccepted) {
        loginFailed(reason == null ? "The connection was closed." : reason);
      } else if (left == null) {
        listener.disconnected(graceful, reason);
      }
      if (left != null) {
        left.complete(null);
      }
    }

    @Override
    public void receivedMessage(ByteBuffer message) {
      receive(null, message);
    }

    @Override
    public void receivedMessage(ClientChannel channel, ByteBuffer message) {
      if (!receive(channel.getName(), message)) {
        listener.receivedOnChannel(channel, message);
      }
    }

    @Override
    public ClientChannelListener joinedChannel(ClientChannel channel) {
      return this;
    }

    @Override
    public void leftChannel(ClientChannel channel) {}

    @Override
    public void reconnecting() {
      listener.reconnecting();
    }

    @Override
    public void reconnected() {
      listener.reconnected();
    }
  }
}
