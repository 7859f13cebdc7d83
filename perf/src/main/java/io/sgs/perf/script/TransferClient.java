package io.sgs.perf.script;

import io.netty.buffer.ByteBuf;
import io.sgs.perf.game.TransferGame;
import io.sgs.perf.generator.Count;
import io.sgs.perf.generator.Lane;

/**
 * Moves gold between random accounts. It adds each acknowledged move to {@link Count#LEDGER}, with
 * a weight per account, so that an {@link AuditClient} can tell whether every balance is right.
 */
final class TransferClient extends EchoClient {
  TransferClient(Lane lane, int number) {
    super(lane, number);
  }

  static long weight(int account) {
    return Stamp.scatter(account);
  }

  @Override
  int argumentBytes() {
    return 13;
  }

  @Override
  void writeArguments(ByteBuf out, int sequence) {
    long choice = choice(sequence);
    out.writeByte(TransferGame.TRANSFER)
        .writeInt(payer(choice))
        .writeInt(payee(choice))
        .writeInt(amount(choice));
  }

  @Override
  int resultBytes() {
    return Integer.BYTES;
  }

  @Override
  void checkResult(ByteBuf in, int at, int sequence) {
    long choice = choice(sequence);
    int moved = in.getInt(at);
    if (moved != 0 && moved != amount(choice)) {
      fault("asked to move %d gold and was told %d".formatted(amount(choice), moved));
    }
    lane.count(Count.LEDGER, moved * (weight(payee(choice)) - weight(payer(choice))));
  }

  private long choice(int sequence) {
    return Stamp.scatter((long) number() << 32 ^ sequence);
  }

  private int payer(long choice) {
    return (int) (choice & 0xFFFFFFF) % lane.shape().accounts();
  }

  private int payee(long choice) {
    int accounts = lane.shape().accounts();
    return (payer(choice) + 1 + (int) (choice >>> 28 & 0xFFFFFFF) % (accounts - 1)) % accounts;
  }

  private static int amount(long choice) {
    return 1 + (int) (choice >>> 56);
  }
}
