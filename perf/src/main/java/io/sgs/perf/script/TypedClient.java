package io.sgs.perf.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Longs;
import io.netty.buffer.ByteBuf;
import io.sgs.perf.generator.Count;
import io.sgs.perf.generator.Shard;
import io.sgs.perf.wire.Frames;

/**
 * Sends typed requests, each of which must be answered once and in order. The client writes the
 * answer that it expects and compares the bytes. It has no JSON parser, so that the generator
 * leaves most of the machine to the server.
 */
public abstract class TypedClient extends RequestClient {
  private final String beforeBody;
  private final AsciiBuilder text = new AsciiBuilder();

  /** When each unanswered request was due, at its id modulo the length, which is a power of two. */
  private long[] due = new long[1];

  private int sent;
  private int answered;

  protected TypedClient(Shard shard, int number, String requestName) {
    super(shard, number);
    beforeBody = ",\"request\":\"" + requestName + "\",\"body\":";
  }

  protected abstract void writeBody(AsciiBuilder json, int id);

  /** Writes the body that the answer must have. It is called once for each answer, in order. */
  protected abstract void expectAnswer(AsciiBuilder json, int id);

  @Override
  protected final void request(long dueNanos) {
    if (sent - answered == due.length) {
      // With the array twice in a row, each id finds its time under the new modulus too.
      due = Longs.concat(due, due);
    }
    due[sent & (due.length - 1)] = dueNanos;
    writeBody(text.clear().append("{\"id\":").append(sent).append(beforeBody), sent++);
    text.append('}').writeTo(send(Frames.MESSAGE, text.length()));
    shard.count(Count.OWED, 1);
  }

  @Override
  protected final void message(ByteBuf in, int at, int length) {
    if (answered == sent) {
      super.message(in, at, length);
      return;
    }
    int id = answered++;
    expectAnswer(text.clear().append("{\"id\":").append(id).append(",\"body\":"), id);
    if (text.append('}').matches(in, at, length)) {
      shard.completed(due[id & (due.length - 1)]);
      answered();
    } else {
      fault(
          "got an answer that is damaged, out of order or an error: "
              + in.toString(at, Math.min(length, 200), UTF_8));
    }
  }
}
