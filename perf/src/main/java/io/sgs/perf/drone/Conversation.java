package io.sgs.perf.drone;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.hash.Hashing;
import io.sgs.perf.generator.Order;
import io.sgs.perf.generator.Plan;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.Socket;
import java.security.MessageDigest;
import java.security.SecureRandom;
import org.jspecify.annotations.Nullable;

/** A connection between the harness and a drone. The token itself never travels on it. */
final class Conversation {
  private static final int GREETING = 0x53475301;
  private static final int CHALLENGE_BYTES = 32;
  private static final int MAX_MESSAGE_BYTES = 1 << 20;
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final SecureRandom RANDOM = new SecureRandom();

  /** What the harness asks. */
  enum Verb {
    CLOCK,
    PREPARE,
    OBEY,
    POLL,
    CLOSE
  }

  record Question(Verb verb, @Nullable Plan plan, @Nullable Order order) {}

  record Answer(long clockNanos, @Nullable PackedTally tally, @Nullable String error) {}

  private final DataInputStream in;
  private final DataOutputStream out;

  Conversation(Socket socket) throws IOException {
    socket.setTcpNoDelay(true);
    in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
    out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream()));
  }

  /** The drone's side: returns whether the other end holds the token. */
  boolean challenge(String token) throws IOException {
    byte[] challenge = new byte[CHALLENGE_BYTES];
    RANDOM.nextBytes(challenge);
    out.writeInt(GREETING);
    out.write(challenge);
    out.flush();
    byte[] expected = sign(token, challenge);
    boolean proven = MessageDigest.isEqual(expected, in.readNBytes(expected.length));
    out.writeBoolean(proven);
    out.flush();
    return proven;
  }

  /** The harness's side: returns whether the drone accepted the token. */
  boolean prove(String token) throws IOException {
    if (in.readInt() != GREETING) {
      throw new IOException("it is not a drone of this version");
    }
    out.write(sign(token, in.readNBytes(CHALLENGE_BYTES)));
    out.flush();
    return in.readBoolean();
  }

  private static byte[] sign(String token, byte[] challenge) {
    return Hashing.hmacSha256(token.getBytes(UTF_8)).hashBytes(challenge).asBytes();
  }

  void write(Object message) throws IOException {
    byte[] json = JSON.writeValueAsBytes(message);
    out.writeInt(json.length);
    out.write(json);
    out.flush();
  }

  <T> T read(Class<T> type) throws IOException {
    int length = in.readInt();
    if (length < 0 || length > MAX_MESSAGE_BYTES) {
      throw new IOException("a message of " + length + " bytes is over the limit of 1 MiB");
    }
    return JSON.readValue(in.readNBytes(length), type);
  }
}
