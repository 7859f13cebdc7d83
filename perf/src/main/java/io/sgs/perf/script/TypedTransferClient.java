package io.sgs.perf.script;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.netty.buffer.ByteBuf;
import io.sgs.perf.generator.Count;
import io.sgs.perf.generator.Lane;
import io.sgs.perf.wire.Frames;
import java.util.ArrayDeque;
import java.util.Queue;

/**
 * Moves gold with typed requests. It writes and checks JSON as text, with no parser, so that the
 * generator leaves most of the machine to the server.
 */
final class TypedTransferClient extends EchoClient {
  private record Pending(int id, Transfer transfer, long dueNanos) {}

  private final Transfers transfers;
  private final Queue<Pending> unanswered = new ArrayDeque<>();
  private int nextId;

  TypedTransferClient(Lane lane, int number, Transfers transfers) {
    super(lane, number);
    this.transfers = transfers;
  }

  @Override
  void request(long dueNanos) {
    int id = nextId++;
    Transfer transfer = transfers.get(number(), id);
    String json =
        "{\"id\":"
            + id
            + ",\"request\":\"Transfer\",\"body\":{\"from\":"
            + transfer.payer()
            + ",\"to\":"
            + transfer.payee()
            + ",\"amount\":"
            + transfer.amount()
            + "}}";
    send(Frames.MESSAGE, json.length()).writeBytes(json.getBytes(ISO_8859_1));
    unanswered.add(new Pending(id, transfer, dueNanos));
    lane.count(Count.OWED, 1);
  }

  @Override
  protected void message(ByteBuf in, int at, int length) {
    Pending oldest = unanswered.poll();
    String answer = in.toString(at, length, ISO_8859_1);
    if (oldest == null || !answer.equals("{\"id\":" + oldest.id() + ",\"body\":null}")) {
      fault("got an answer that is damaged, out of order or an error: " + answer);
      return;
    }
    oldest.transfer().book(oldest.transfer().amount(), lane, this::fault);
    lane.completed(oldest.dueNanos());
    answered();
  }
}
