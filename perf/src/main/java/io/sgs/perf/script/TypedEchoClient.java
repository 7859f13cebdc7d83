package io.sgs.perf.script;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.sgs.perf.generator.Count;
import io.sgs.perf.generator.Lane;
import io.sgs.perf.wire.Frames;

/**
 * Echoes as typed requests. The text is as long as a raw payload: the due time, a letter for each
 * four bits, and then letters that depend on the client and the request. It writes and checks JSON
 * as bytes, so that the generator takes no more of the machine than for a raw echo.
 */
final class TypedEchoClient extends EchoClient {
  private static final ByteBuf ID = constant("{\"id\":");
  private static final ByteBuf NAME = constant(",\"request\":\"Echo\"");
  private static final ByteBuf BODY = constant(",\"body\":{\"text\":\"");
  private static final ByteBuf END = constant("\"}}");
  private static final int TIME_LETTERS = 16;

  private int sent;
  private int answered;

  TypedEchoClient(Lane lane, int number) {
    super(lane, number);
  }

  @Override
  void request(long dueNanos) {
    String id = Integer.toString(sent);
    int letters = lane.shape().messageBytes();
    ByteBuf out = send(Frames.MESSAGE, answerBytes(id) + NAME.capacity());
    write(out, ID).writeCharSequence(id, US_ASCII);
    write(write(out, NAME), BODY);
    for (int i = 0; i < letters; i++) {
      out.writeByte(letter(i, sent, dueNanos));
    }
    write(out, END);
    sent++;
    lane.count(Count.OWED, 1);
  }

  @Override
  protected void message(ByteBuf in, int at, int length) {
    String id = Integer.toString(answered);
    int bodyAt = at + ID.capacity() + id.length();
    int textAt = bodyAt + BODY.capacity();
    int letters = lane.shape().messageBytes();
    boolean intact =
        length == answerBytes(id)
            && has(in, at, ID)
            && id.contentEquals(in.getCharSequence(at + ID.capacity(), id.length(), US_ASCII))
            && has(in, bodyAt, BODY)
            && has(in, textAt + letters, END);
    long dueNanos = 0;
    for (int i = 0; intact && i < TIME_LETTERS; i++) {
      dueNanos |= (long) (in.getByte(textAt + i) - 'a') << (4 * i);
    }
    for (int i = 0; intact && i < letters; i++) {
      intact = in.getByte(textAt + i) == letter(i, answered, dueNanos);
    }
    if (intact) {
      answered++;
      lane.completed(dueNanos);
      answered();
    } else {
      fault("got an answer that is damaged, out of order or an error");
    }
  }

  private int letter(int index, int sequence, long dueNanos) {
    long bits =
        index < TIME_LETTERS
            ? dueNanos
            : Stamp.scatter(((long) number() << 32 ^ sequence) + dueNanos);
    return 'a' + (int) ((bits >>> (4 * index)) & 15);
  }

  private int answerBytes(String id) {
    return ID.capacity()
        + id.length()
        + BODY.capacity()
        + lane.shape().messageBytes()
        + END.capacity();
  }

  private static ByteBuf write(ByteBuf out, ByteBuf constant) {
    return out.writeBytes(constant.array());
  }

  private static boolean has(ByteBuf in, int at, ByteBuf constant) {
    return ByteBufUtil.equals(in, at, constant, 0, constant.capacity());
  }

  private static ByteBuf constant(String text) {
    return Unpooled.wrappedBuffer(text.getBytes(US_ASCII));
  }
}
