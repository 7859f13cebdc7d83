package io.sgs.perf.script;

import io.netty.buffer.ByteBuf;
import io.sgs.perf.generator.Lane;

/** Moves gold between random accounts. */
class TransferClient extends EchoClient {
  private final Transfers transfers;

  TransferClient(Lane lane, int number, Transfers transfers) {
    super(lane, number);
    this.transfers = transfers;
  }

  @Override
  int argumentBytes() {
    return Transfer.BYTES;
  }

  @Override
  void writeArguments(ByteBuf out, int sequence) {
    transfer(sequence).write(out);
  }

  @Override
  int resultBytes() {
    return Integer.BYTES;
  }

  @Override
  void checkResult(ByteBuf in, int at, int sequence) {
    transfer(sequence).book(in.getInt(at), lane, this::fault);
  }

  Transfer transfer(int sequence) {
    return transfers.get(number(), sequence);
  }

  /** Always pays from the same account, which therefore stays in the server's cache. */
  static final class FromOwnAccount extends TransferClient {
    private final int own;

    FromOwnAccount(Lane lane, int number, Transfers transfers) {
      super(lane, number, transfers);
      // The bystanders use the first accounts.
      own = lane.shape().accounts() - 1 - number % lane.shape().accounts();
    }

    @Override
    Transfer transfer(int sequence) {
      Transfer random = super.transfer(sequence);
      int payee = random.payee() == own ? random.payer() : random.payee();
      return new Transfer(own, payee, random.amount());
    }
  }

  /** Uses only the first few accounts, which therefore stay in the server's cache. */
  static final class Bystander extends TransferClient {
    Bystander(Lane lane, int number) {
      super(lane, number, new Transfers(Math.min(20, lane.shape().accounts()), 0));
    }

    @Override
    protected String name() {
      return "bystander-" + number();
    }
  }
}
