package io.sgs.perf.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.netty.buffer.ByteBuf;
import io.sgs.perf.game.TransferGame;
import io.sgs.perf.generator.Client;
import io.sgs.perf.generator.Count;
import io.sgs.perf.generator.Shard;
import io.sgs.perf.wire.Frames;

/** Reads every balance, a page at a time, each time it is started. */
public class AuditClient extends Client {
  private static final int PAGE = 200;

  private int next;

  AuditClient(Shard shard, int number) {
    super(shard, number);
  }

  @Override
  protected String name() {
    return "auditor";
  }

  @Override
  protected boolean outlivesLink() {
    return true;
  }

  @Override
  protected void start() {
    next = 0;
    askForPage();
  }

  private int pageSize() {
    return Math.min(PAGE, shard.shape().accounts() - next);
  }

  private void askForPage() {
    request(next, pageSize());
    shard.count(Count.OWED, 1);
  }

  void request(int first, int count) {
    send(Frames.MESSAGE, 9).writeByte(TransferGame.BALANCES).writeInt(first).writeInt(count);
  }

  /** Returns the balances in a reply, or none if it is damaged. */
  long[] balances(ByteBuf reply) {
    long[] balances =
        new long[reply.capacity() % Long.BYTES == 0 ? reply.capacity() / Long.BYTES : 0];
    reply.nioBuffer().asLongBuffer().get(balances);
    return balances;
  }

  @Override
  protected void message(ByteBuf in, int at, int length) {
    long[] balances = balances(in.slice(at, length));
    if (balances.length == 0 || balances.length != pageSize()) {
      fault(Stamp.DAMAGED);
      return;
    }
    for (long balance : balances) {
      if (balance < 0) {
        fault("found account " + next + " overdrawn");
      }
      shard.count(Count.GOLD, balance);
      shard.count(Count.LEDGER, balance * Payment.weight(next++));
    }
    shard.count(Count.SETTLED, 1);
    if (pageSize() > 0) {
      askForPage();
    }
  }

  /** The same audit in typed requests. */
  public static final class Typed extends AuditClient {
    private static final ObjectMapper JSON = new ObjectMapper();

    Typed(Shard shard, int number) {
      super(shard, number);
    }

    @Override
    void request(int first, int count) {
      String json =
          "{\"id\":0,\"request\":\"Balances\",\"body\":{\"first\":"
              + first
              + ",\"count\":"
              + count
              + "}}";
      send(Frames.MESSAGE, json.length()).writeCharSequence(json, UTF_8);
    }

    @Override
    long[] balances(ByteBuf reply) {
      try {
        return JSON.readTree(reply.toString(UTF_8))
            .at("/body/balances")
            .valueStream()
            .mapToLong(JsonNode::longValue)
            .toArray();
      } catch (JsonProcessingException e) {
        return new long[0];
      }
    }
  }
}
