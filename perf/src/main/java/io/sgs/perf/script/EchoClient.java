package io.sgs.perf.script;

import io.netty.buffer.ByteBuf;
import io.sgs.perf.generator.Client;
import io.sgs.perf.generator.Count;
import io.sgs.perf.generator.Lane;
import io.sgs.perf.generator.Shape;
import io.sgs.perf.wire.Frames;

/**
 * Sends stamped requests, each of which must come back once and in order. With a rate it is an open
 * loop; without one it keeps a fixed number in flight. Subclasses add to the request or the reply.
 */
class EchoClient extends Client {
  static final String DAMAGED = "got a damaged message, or one meant for another client";

  private int sent;
  private int answered;

  EchoClient(Lane lane, int number) {
    super(lane, number);
  }

  @Override
  protected void start() {
    Shape shape = lane.shape();
    if (shape.rate() > 0) {
      lane.pace(this, shape.periodNanos(), this::request);
    } else {
      for (int i = 0; i < shape.inFlight(); i++) {
        request(lane.nowNanos());
      }
    }
  }

  /** How many bytes go before the stamp in a request. */
  int argumentBytes() {
    return 0;
  }

  void writeArguments(ByteBuf out, int sequence) {}

  /** How many bytes go before the stamp in a reply. */
  int resultBytes() {
    return 0;
  }

  void checkResult(ByteBuf in, int at, int sequence) {}

  /** A reply has been checked and counted. */
  void answered() {
    if (lane.isRunning() && lane.shape().rate() == 0) {
      request(lane.nowNanos());
    }
  }

  void request(long dueNanos) {
    int stampBytes = lane.shape().messageBytes();
    ByteBuf out = send(Frames.MESSAGE, argumentBytes() + stampBytes);
    writeArguments(out, sent);
    Stamp.write(out, number(), sent++, dueNanos, stampBytes);
    lane.count(Count.OWED, 1);
  }

  @Override
  protected void message(ByteBuf in, int at, int length) {
    int stampBytes = lane.shape().messageBytes();
    int stampAt = at + resultBytes();
    if (length != resultBytes() + stampBytes
        || !Stamp.isIntact(in, stampAt, number(), stampBytes)) {
      fault(DAMAGED);
    } else if (inSequence("reply", answered, Stamp.sequence(in, stampAt))) {
      checkResult(in, at, answered++);
      lane.completed(Stamp.dueNanos(in, stampAt));
      answered();
    }
  }

  /** Measures what another crowd's load does to a player who has no part in it. */
  static final class Bystander extends EchoClient {
    Bystander(Lane lane, int number) {
      super(lane, number);
    }

    @Override
    protected String name() {
      return "bystander-" + number();
    }
  }
}
