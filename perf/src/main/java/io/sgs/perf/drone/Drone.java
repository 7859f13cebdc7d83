package io.sgs.perf.drone;

import static java.util.Objects.requireNonNull;

import io.sgs.perf.drone.Conversation.Answer;
import io.sgs.perf.drone.Conversation.Question;
import io.sgs.perf.generator.EpochClock;
import io.sgs.perf.generator.Generator;
import io.sgs.perf.generator.Plan;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes load for whoever holds its token. The load stops when the holder's connection does. */
public final class Drone implements AutoCloseable {
  public static final int MIN_TOKEN_LENGTH = 16;

  private static final Logger log = LoggerFactory.getLogger(Drone.class);
  private static final int MAX_CONNECTIONS = 32;
  private static final int HANDSHAKE_SECONDS = 10;
  private static final int SILENCE_MILLIS = 300_000;

  private final ServerSocket listener;
  private final String token;
  private final Function<Plan, Generator> generators;
  private final Semaphore places = new Semaphore(MAX_CONNECTIONS);

  public Drone(InetSocketAddress address, String token, Function<Plan, Generator> generators)
      throws IOException {
    this.listener = new ServerSocket(address.getPort(), MAX_CONNECTIONS, address.getAddress());
    this.token = token;
    this.generators = generators;
    inBackground(this::accept);
  }

  public static String newToken() {
    byte[] bytes = new byte[16];
    new SecureRandom().nextBytes(bytes);
    return HexFormat.of().formatHex(bytes);
  }

  public int port() {
    return listener.getLocalPort();
  }

  private static void inBackground(Runnable work) {
    var thread = new Thread(work, "drone");
    thread.setDaemon(true);
    thread.start();
  }

  private void accept() {
    while (!listener.isClosed()) {
      try {
        Socket socket = listener.accept();
        if (places.tryAcquire()) {
          inBackground(() -> serve(socket));
        } else {
          socket.close();
        }
      } catch (IOException e) {
        // Closed, or out of files while a load has them all.
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(100));
      }
    }
  }

  private void serve(Socket socket) {
    try (socket) {
      var conversation = new Conversation(socket);
      if (admits(socket, conversation)) {
        socket.setSoTimeout(SILENCE_MILLIS);
        obey(conversation);
      }
    } catch (EOFException e) {
      log.debug("The harness has gone", e);
    } catch (IOException e) {
      log.debug("Lost {}", socket.getRemoteSocketAddress(), e);
    } finally {
      places.release();
    }
  }

  /** The deadline covers the whole handshake, however slowly its bytes come. */
  private boolean admits(Socket socket, Conversation conversation) throws IOException {
    var finished = new CompletableFuture<Boolean>();
    var unused =
        finished
            .completeOnTimeout(false, HANDSHAKE_SECONDS, TimeUnit.SECONDS)
            .thenAccept(
                inTime -> {
                  if (!inTime) {
                    closeQuietly(socket);
                  }
                });
    try {
      return conversation.challenge(token);
    } finally {
      finished.complete(true);
    }
  }

  private void obey(Conversation conversation) throws IOException {
    Generator generator = null;
    try {
      while (true) {
        Question question = conversation.read(Question.class);
        PackedTally tally = null;
        String error = null;
        try {
          switch (question.verb()) {
            case CLOCK -> {}
            case OBEY -> requireNonNull(generator).obey(requireNonNull(question.order()));
            case POLL -> tally = PackedTally.of(requireNonNull(generator).poll());
            case PREPARE, CLOSE -> {
              if (generator != null) {
                generator.close();
                generator = null;
              }
              generator = question.plan() == null ? null : generators.apply(question.plan());
            }
          }
        } catch (RuntimeException e) {
          error = Objects.requireNonNullElse(e.getMessage(), e.toString());
        }
        conversation.write(new Answer(EpochClock.nanos(), tally, error));
      }
    } finally {
      if (generator != null) {
        generator.close();
      }
    }
  }

  static void closeQuietly(Closeable socket) {
    try {
      socket.close();
    } catch (IOException e) {
      log.debug("Cannot close a socket", e);
    }
  }

  @Override
  public void close() {
    closeQuietly(listener);
  }
}
