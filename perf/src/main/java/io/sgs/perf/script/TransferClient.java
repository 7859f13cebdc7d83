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

  private Transfer transfer(int sequence) {
    return transfers.get(number(), sequence);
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
