package io.sgs.engine.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import io.sgs.engine.session.WaitingRequests;
import io.sgs.engine.web.LobbyServer;
import io.sgs.perf.postgres.ScratchDatabase;
import io.sgs.server.SgsServer;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What clients and back ends can leave waiting at a node whose database is stopped. */
@Tag("slow")
class OutageQueuesTest {
  private static final int ACCEPTED = 0x11;
  private static final int CANNOT_RESUME = 0x22;
  private static final int KEY_BYTES = 24;
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  /** The server closes a socket just before it counts that one's request as abandoned. */
  private static final int SLACK = 16;

  private static ScratchDatabase database;
  private SgsServer node;

  @BeforeAll
  static void startDatabase() {
    database = TestDatabase.startOwn("fsync=off");
  }

  @AfterAll
  static void closeDatabase() {
    if (database != null) {
      database.close();
    }
  }

  @BeforeEach
  void startNodeAndStopDatabase(@TempDir Path folder) {
    node = LobbyServer.start(folder, "sgs.cluster.url=" + database.newWorld());
    database.stop();
  }

  @AfterEach
  void stopNode() {
    database.startAgain();
    node.close();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void loginsAndResumesAreTurnedAwayWhileTooManyAbandonedOnesWait(boolean resumes)
      throws IOException {
    try (Socket earlyLogin = send(login("early"));
        Socket earlyResume = send(resume(1 << 20, KEY_BYTES))) {
      for (int i = 1; i <= WaitingRequests.MAX_ABANDONED + SLACK; i++) {
        try (Socket socket = send(resumes ? resume(i, KEY_BYTES) : login("player" + i))) {
          socket.shutdownOutput();
          untilClosed(socket);
        }
      }
      assertThat(new String(answerTo(login("late")), UTF_8)).contains("The server is busy.");
      try (Socket resume = send(resume(1, KEY_BYTES))) {
        assertThat(untilClosed(resume)).as("a reason, which would end its session").isEmpty();
      }

      database.startAgain();
      assertThat(next(earlyLogin)).startsWith(ACCEPTED);
      assertThat(next(earlyResume)).startsWith(CANNOT_RESUME);
    }
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (answerTo(login("later"))[0] != ACCEPTED) {
      assertThat(System.nanoTime() - deadline).as("time beyond the test's patience").isNegative();
    }
    assertThat(answerTo(resume(1 << 20, KEY_BYTES))).startsWith(CANNOT_RESUME);
  }

  @Test
  void whatCannotBeAKeyIsAnsweredWithoutTheDatabase() throws IOException {
    assertThat(answerTo(resume(1, KEY_BYTES + 1))).startsWith(CANNOT_RESUME);
  }

  @Test
  void aBackEndsRequestsAreRefusedPast64MiBAndTheRestRunOnce() throws Exception {
    int fitting = 256;
    HttpRequest call =
        HttpRequest.newBuilder(
                URI.create("http://127.0.0.1:" + node.webPort() + "/sgs/call/nothing"))
            .header("Authorization", "Bearer " + LobbyServer.TOKEN)
            .POST(HttpRequest.BodyPublishers.ofByteArray(new byte[(64 << 20) / fitting - 4096]))
            .build();
    List<CompletableFuture<Integer>> statuses =
        Stream.generate(
                () -> Deployment.HTTP.sendAsync(call, HttpResponse.BodyHandlers.discarding()))
            .limit(fitting + 1)
            .map(response -> response.thenApply(HttpResponse::statusCode))
            .toList();
    CompletableFuture<Object> first =
        CompletableFuture.anyOf(statuses.toArray(CompletableFuture[]::new));
    assertThat(first.get(PATIENCE.toSeconds(), TimeUnit.SECONDS)).isEqualTo(503);

    database.startAgain();
    // The game has no handler of that name, which it can say only once the request has run.
    assertThat(statuses.stream().map(CompletableFuture::join))
        .filteredOn(status -> status == 404)
        .hasSize(fitting);
  }

  private static byte[] login(String name) {
    ByteArrayDataOutput frame = ByteStreams.newDataOutput();
    frame.write(new byte[] {0x10, 5});
    frame.writeUTF(name);
    frame.writeUTF("");
    return frame.toByteArray();
  }

  /** The key names a session, and its proof is all zeros. */
  private static byte[] resume(long sessionId, int keyBytes) {
    int keyOffset = 22;
    return ByteBuffer.allocate(keyOffset + keyBytes)
        .put(new byte[] {0x20, 5})
        .putLong(keyOffset, sessionId)
        .array();
  }

  private Socket send(byte[] frame) throws IOException {
    var socket = new Socket(InetAddress.getLoopbackAddress(), node.port());
    socket.setSoTimeout((int) PATIENCE.toMillis());
    socket
        .getOutputStream()
        .write(
            ByteBuffer.allocate(2 + frame.length)
                .putShort((short) frame.length)
                .put(frame)
                .array());
    return socket;
  }

  private static byte[] untilClosed(Socket socket) throws IOException {
    try {
      return socket.getInputStream().readAllBytes();
    } catch (SocketException reset) {
      return new byte[0];
    }
  }

  private static byte[] next(Socket socket) throws IOException {
    var in = new DataInputStream(socket.getInputStream());
    return in.readNBytes(in.readUnsignedShort());
  }

  private byte[] answerTo(byte[] frame) throws IOException {
    try (Socket socket = send(frame)) {
      return next(socket);
    }
  }
}
