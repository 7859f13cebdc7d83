package io.sgs.perf.script;

import io.netty.buffer.ByteBuf;
import io.sgs.perf.game.TransferGame;
import io.sgs.perf.generator.Count;
import io.sgs.perf.generator.Shard;
import java.util.function.Consumer;

/**
 * A move of gold. Each acknowledged one is added to {@link Count#LEDGER}, with a weight per
 * account, so that an {@link AuditClient} can tell whether every balance is right.
 */
public record Payment(int payer, int payee, int amount) {
  public static final int BYTES = 13;

  public static long weight(int account) {
    return Stamp.scatter(account);
  }

  public void write(ByteBuf out) {
    out.writeByte(TransferGame.TRANSFER).writeInt(payer).writeInt(payee).writeInt(amount);
  }

  public void book(int moved, Shard shard, Consumer<String> fault) {
    if (moved != 0 && moved != amount) {
      fault.accept("asked to move %d gold and was told %d".formatted(amount, moved));
    }
    shard.count(Count.LEDGER, moved * (weight(payee) - weight(payer)));
  }
}
