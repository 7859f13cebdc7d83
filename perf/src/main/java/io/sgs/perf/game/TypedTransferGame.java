package io.sgs.perf.game;

import io.sgs.records.Api;
import io.sgs.records.RecordGame;
import io.sgs.records.Refusal;
import io.sgs.records.Request;
import java.util.List;
import java.util.Properties;
import java.util.stream.IntStream;

/** The bank of {@link TransferGame}, with typed requests. */
public final class TypedTransferGame extends RecordGame {
  public record Transfer(int from, int to, int amount) implements Request<Void> {}

  public record Balances(int first, int count) implements Request<Statement> {}

  public record Statement(List<Long> balances) {}

  private static final long serialVersionUID = 1;

  @Override
  protected void declare(Api api) {
    api.handle(
        Transfer.class,
        (session, transfer) -> {
          if (!Account.transfer(transfer.from(), transfer.to(), transfer.amount())) {
            throw new Refusal("bad_amount", "The amount must be from 1 to the payer's balance.");
          }
        });
    api.answer(
        Balances.class,
        (session, page) ->
            new Statement(
                IntStream.range(page.first(), page.first() + Math.min(page.count(), 1000))
                    .mapToObj(Account::balance)
                    .toList()));
  }

  @Override
  public void initialize(Properties properties) {
    WorldFiller.start(properties);
    TransferGame.openAccounts(properties);
  }
}
