package io.sgs.perf.scenario;

import io.sgs.perf.generator.Client;
import io.sgs.perf.generator.Shard;
import io.sgs.perf.generator.Timing;
import io.sgs.perf.process.UsageException;
import io.sgs.perf.script.Payment;
import io.sgs.perf.script.Transfers;
import io.sgs.perf.trial.Crowd;
import io.sgs.perf.trial.Findings;
import io.sgs.perf.trial.Trial;
import io.sgs.perf.trial.Unit;
import io.sgs.perf.trial.Window;

/**
 * What transfers among more accounts than the heap holds do to players whose accounts are cached.
 */
@Traits(
    name = "uncached",
    description = "transfers among more accounts than the heap holds, beside bystanders",
    warmUpSeconds = 20,
    seconds = 10,
    flags = {"--skew", "--own-account"},
    presets = {"--accounts=2000000", "--heap=128m", "--rate=10"},
    maxAccounts = 10_000_000,
    needsSgs = true)
final class UncachedScenario extends TransferScenario {
  @Override
  public void configure(SizeOptions options, ServerChoice server) {
    UsageException.unless(
        !server.foreignGame(),
        "uncached starts a server and game of its own, so it takes no --app or --target.");
  }

  @Override
  public Class<? extends Client> client(Load load) {
    return load.options().ownAccount ? FromOwnAccount.class : TransferClient.class;
  }

  /** There is no audit, because reading every balance would take far longer than the run. */
  @Override
  public void play(Trial trial, Load load) {
    Crowd bystanders =
        Bystanders.start(trial, Bystander.class, load.shape().paced(Bystanders.COUNT, 20));
    var steady = new Steady(trial, load);
    Window loaded = trial.watch(bystanders, unused -> steady.measure());
    // The calm comes second, so that the server's code is compiled for both measurements.
    trial.phase("calm");
    Window calm =
        trial.watch(
            bystanders,
            open -> {
              trial.pass(load.duration());
              trial.awaitAnswer(open);
            });
    trial.stop(bystanders);

    double loadedMillis = loaded.millis(Timing.LATENCY, 99);
    double calmMillis = calm.millis(Timing.LATENCY, 99);
    Findings findings = trial.findings();
    findings.add("bystanders' p99, loaded", loadedMillis, Unit.MILLISECONDS);
    findings.add("bystanders' p99, calm", calmMillis, Unit.MILLISECONDS);
    findings.add("bystanders' p99, loaded / calm", loadedMillis / calmMillis, Unit.MEAN);
  }

  /** Always pays from the same account, which therefore stays in the server's cache. */
  static final class FromOwnAccount extends TransferClient {
    private final int own;

    FromOwnAccount(Shard shard, int number) {
      super(shard, number);
      // The bystanders use the first accounts.
      own = shard.shape().accounts() - 1 - number % shard.shape().accounts();
    }

    @Override
    Payment transfer(int sequence) {
      Payment random = super.transfer(sequence);
      int payee = random.payee() == own ? random.payer() : random.payee();
      return new Payment(own, payee, random.amount());
    }
  }

  /** Uses only the first few accounts, which therefore stay in the server's cache. */
  static final class Bystander extends TransferClient {
    Bystander(Shard shard, int number) {
      super(shard, number, Transfers.among(Math.min(20, shard.shape().accounts()), 0));
    }

    @Override
    protected String name() {
      return "bystander-" + number();
    }
  }
}
