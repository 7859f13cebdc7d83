package io.sgs.perf.drone;

import static java.util.Objects.requireNonNull;

import io.sgs.perf.drone.Conversation.Answer;
import io.sgs.perf.drone.Conversation.Question;
import io.sgs.perf.drone.Conversation.Verb;
import io.sgs.perf.generator.EpochClock;
import io.sgs.perf.generator.Generator;
import io.sgs.perf.generator.Order;
import io.sgs.perf.generator.Plan;
import io.sgs.perf.generator.Tally;
import io.sgs.perf.process.LoadFailure;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.UnknownHostException;
import java.util.zip.DataFormatException;

/** A generator that runs in a drone. */
public final class RemoteGenerator implements Generator {
  private static final int CONNECT_MILLIS = 10_000;
  private static final int ANSWER_MILLIS = 150_000;
  private static final int CLOCK_READINGS = 20;

  private final DroneAddress address;
  private final Socket socket = new Socket();
  private final Conversation conversation;

  public RemoteGenerator(DroneAddress address, Plan plan) {
    this.address = address;
    boolean prepared = false;
    try {
      socket.connect(new InetSocketAddress(address.host(), address.port()), CONNECT_MILLIS);
      socket.setSoTimeout(CONNECT_MILLIS);
      conversation = new Conversation(socket);
      if (!conversation.prove(address.token())) {
        throw new LoadFailure(
            "The drone at " + address + " refused the token. Give both ends the same one.");
      }
      socket.setSoTimeout(ANSWER_MILLIS);
      ask(new Question(Verb.PREPARE, plan.correctedBy(clockCorrectionNanos()), null));
      prepared = true;
    } catch (IOException e) {
      throw new LoadFailure(
          "Cannot reach the drone at %s: %s. Start one there with 'sgs load drone'."
              .formatted(address, reason(e)),
          e);
    } finally {
      if (!prepared) {
        Drone.closeQuietly(socket);
      }
    }
  }

  /** Compares clocks by the quickest of several round trips, so the error is under half of it. */
  private long clockCorrectionNanos() {
    long quickest = Long.MAX_VALUE;
    long correction = 0;
    for (int i = 0; i < CLOCK_READINGS; i++) {
      long before = EpochClock.nanos();
      long theirs = ask(new Question(Verb.CLOCK, null, null)).clockNanos();
      long took = EpochClock.nanos() - before;
      if (took < quickest) {
        quickest = took;
        correction = before + took / 2 - theirs;
      }
    }
    // A difference too small to measure is most likely none, as on one machine.
    return Math.abs(correction) < quickest / 2 ? 0 : correction;
  }

  private Answer ask(Question question) {
    Answer answer;
    try {
      conversation.write(question);
      answer = conversation.read(Answer.class);
    } catch (IOException e) {
      throw new LoadFailure(
          "Lost the drone at %s: %s. Check that it still runs.".formatted(address, reason(e)), e);
    }
    if (answer.error() != null) {
      throw new LoadFailure("The drone at " + address + " says: " + answer.error());
    }
    return answer;
  }

  private static String reason(IOException failure) {
    if (failure instanceof EOFException) {
      return "it closed the connection";
    }
    return failure instanceof UnknownHostException
        ? "no such host is known"
        : String.valueOf(failure.getMessage());
  }

  @Override
  public void obey(Order order) {
    ask(new Question(Verb.OBEY, null, order));
  }

  @Override
  public Tally poll() {
    try {
      return requireNonNull(ask(new Question(Verb.POLL, null, null)).tally()).unpack();
    } catch (DataFormatException e) {
      throw new LoadFailure("The drone at " + address + " sent a damaged histogram.", e);
    }
  }

  @Override
  public void close() {
    try {
      ask(new Question(Verb.CLOSE, null, null));
    } catch (LoadFailure e) {
      // A drone that is out of reach stops its load when it misses this connection.
    } finally {
      Drone.closeQuietly(socket);
    }
  }
}
