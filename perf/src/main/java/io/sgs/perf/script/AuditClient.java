package io.sgs.perf.script;

import io.netty.buffer.ByteBuf;
import io.sgs.perf.game.TransferGame;
import io.sgs.perf.generator.Client;
import io.sgs.perf.generator.Count;
import io.sgs.perf.generator.Lane;
import io.sgs.perf.wire.Frames;

/** Reads every balance, a page at a time, each time it is started. */
final class AuditClient extends Client {
  private static final int PAGE = 200;

  private int next;

  AuditClient(Lane lane, int number) {
    super(lane, number);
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
    return Math.min(PAGE, lane.shape().accounts() - next);
  }

  private void askForPage() {
    send(Frames.MESSAGE, 9).writeByte(TransferGame.BALANCES).writeInt(next).writeInt(pageSize());
    lane.count(Count.OWED, 1);
  }

  @Override
  protected void message(ByteBuf in, int at, int length) {
    if (length == 0 || length != pageSize() * Long.BYTES) {
      fault(EchoClient.DAMAGED);
      return;
    }
    for (int i = 0; i < length; i += Long.BYTES) {
      long balance = in.getLong(at + i);
      if (balance < 0) {
        fault("found account " + next + " overdrawn");
      }
      lane.count(Count.GOLD, balance);
      lane.count(Count.LEDGER, balance * Transfer.weight(next++));
    }
    lane.count(Count.SETTLED, 1);
    if (pageSize() > 0) {
      askForPage();
    }
  }
}
