package io.sgs.perf.scenario;

import io.netty.buffer.ByteBuf;
import io.sgs.app.AppListener;
import io.sgs.perf.game.Account;
import io.sgs.perf.game.TransferGame;
import io.sgs.perf.game.WorldFiller;
import io.sgs.perf.generator.Client;
import io.sgs.perf.generator.Shape;
import io.sgs.perf.generator.Shard;
import io.sgs.perf.script.AsciiBuilder;
import io.sgs.perf.script.Payment;
import io.sgs.perf.script.RawClient;
import io.sgs.perf.script.Transfers;
import io.sgs.perf.script.TypedClient;
import io.sgs.perf.trial.Trial;
import io.sgs.perf.trial.Unit;
import io.sgs.records.Api;
import io.sgs.records.RecordGame;
import io.sgs.records.Refusal;
import io.sgs.records.Request;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Properties;
import java.util.Queue;
import java.util.stream.IntStream;

/** Each request changes two of the accounts that all players share. */
@Traits(
    name = "transfer",
    description = "gold moved as fast as possible, and audited at the end",
    flags = {"--typed", "--skew", "--reloads"})
class TransferScenario implements Scenario {
  @Override
  public Class<? extends AppListener> game(Load load) {
    return load.isTyped() ? TypedTransferGame.class : TransferGame.class;
  }

  /** A baseline stores nothing, so it plays an echo. */
  @Override
  public Scenario onBaseline() {
    return new EchoScenario();
  }

  @Override
  public Class<? extends Client> client(Load load) {
    return load.isTyped() ? TypedTransfer.class : TransferClient.class;
  }

  @Override
  public List<String> details(Load load) {
    Shape shape = load.shape();
    String skew = shape.skew() > 0 ? " with skew " + shape.skew() : "";
    return List.of(load.describePace(), Unit.COUNT.format(shape.accounts()) + " accounts" + skew);
  }

  @Override
  public void play(Trial trial, Load load) {
    Audit.play(trial, load, "balances");
  }

  /** Moves gold between random accounts. */
  static class TransferClient extends RawClient {
    private final Transfers transfers;

    TransferClient(Shard shard, int number) {
      this(shard, number, Transfers.among(shard.shape().accounts(), shard.shape().skew()));
    }

    TransferClient(Shard shard, int number, Transfers transfers) {
      super(shard, number, Payment.BYTES, Integer.BYTES);
      this.transfers = transfers;
    }

    @Override
    protected void writeArguments(ByteBuf out, int sequence) {
      transfer(sequence).write(out);
    }

    @Override
    protected void checkResult(ByteBuf in, int at, int sequence) {
      transfer(sequence).book(in.getInt(at), shard, this::fault);
    }

    Payment transfer(int sequence) {
      return transfers.get(number(), sequence);
    }
  }

  static final class TypedTransfer extends TypedClient {
    private final Transfers transfers =
        Transfers.among(shard.shape().accounts(), shard.shape().skew());
    private final Queue<Payment> unanswered = new ArrayDeque<>();

    TypedTransfer(Shard shard, int number) {
      super(shard, number, "Transfer");
    }

    @Override
    protected void writeBody(AsciiBuilder json, int id) {
      Payment transfer = transfers.get(number(), id);
      unanswered.add(transfer);
      json.append("{\"from\":").append(transfer.payer());
      json.append(",\"to\":").append(transfer.payee());
      json.append(",\"amount\":").append(transfer.amount()).append('}');
    }

    @Override
    protected void expectAnswer(AsciiBuilder json, int id) {
      Payment transfer = unanswered.remove();
      transfer.book(transfer.amount(), shard, this::fault);
      json.append("null");
    }
  }

  /** The bank of {@link TransferGame}, with typed requests. */
  public static final class TypedTransferGame extends RecordGame {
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
}
