package io.sgs.perf.scenario;

import io.sgs.perf.generator.Client;
import io.sgs.perf.generator.Count;
import io.sgs.perf.generator.Order;
import io.sgs.perf.generator.Shard;
import io.sgs.perf.generator.Timing;
import io.sgs.perf.script.GuestClient;
import io.sgs.perf.script.RawClient;
import io.sgs.perf.server.Colyseus;
import io.sgs.perf.server.Gauges;
import io.sgs.perf.trial.Crowd;
import io.sgs.perf.trial.Figure;
import io.sgs.perf.trial.Findings;
import io.sgs.perf.trial.Trial;
import io.sgs.perf.trial.Unit;
import io.sgs.perf.trial.Window;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** What a silent session costs, and whether each is still answered afterwards. */
@Traits(
    name = "idle",
    description = "log in and stay silent",
    timed = "a last echo from each client",
    clients = 10_000,
    warmUpSeconds = 5,
    seconds = 10,
    colyseusGame = Colyseus.Game.ECHO)
final class IdleScenario implements Scenario {
  @Override
  public Class<? extends Client> client(Load load) {
    return silentClient(load);
  }

  @Override
  public String timed(Load load) {
    return load.foreignGame() ? "each client's logout" : traits().timed();
  }

  @Override
  public List<String> details(Load load) {
    return load.describeRateIfAny();
  }

  @Override
  public void play(Trial trial, Load load) {
    Findings findings = trial.findings();
    trial.phase("login");
    Crowd crowd = trial.crowd(load.script(), load.shape());
    Gauges empty = trial.live();
    double loginMillis = trial.logIn(crowd, Order.Kind.GROW, load.clients(), load.ramp());
    trial.phase("warm-up");
    trial.pass(load.warmUp());

    trial.phase("measure");
    trial.rig().servers().forEach(server -> server.measureLoopLag(false));
    Window silence = trial.watch(crowd, unused -> trial.pass(load.duration()));
    addCostPerSession(findings, empty, trial.live(), load.clients());
    findings.add(Figure.CLIENTS, (double) crowd.get(Count.ONLINE), Unit.COUNT);
    findings.add("logging in", loginMillis, Unit.MILLISECONDS);
    findings.add("logins", load.clients() * 1000.0 / loginMillis, Unit.PER_SECOND);
    findings.add("server CPU while idle", silence.serverCpuPercent(), Unit.PERCENT);
    findings.add("database CPU while idle", silence.databaseCpuPercent(), Unit.PERCENT);

    trial.phase("settle");
    Window answers = trial.watch(crowd, unused -> trial.stop(crowd));
    findings.add("answered", (double) answers.growth(Count.OPERATIONS), Unit.COUNT);
    findings.addPercentiles(answers, Timing.LATENCY);
  }

  /** A user's game has no echo, so there the proof of life is a logout. */
  static Class<? extends Client> silentClient(Load load) {
    return load.foreignGame() ? GuestClient.class : IdleClient.class;
  }

  static void addCostPerSession(
      Findings findings, @Nullable Gauges empty, @Nullable Gauges full, int sessions) {
    if (empty == null || full == null) {
      return;
    }
    BiConsumer<String, ToLongFunction<Gauges>> add =
        (name, gauge) ->
            findings.add(
                name,
                (double) (gauge.applyAsLong(full) - gauge.applyAsLong(empty)) / sessions,
                Unit.BYTES);
    add.accept(Figure.SESSION_BYTES, Gauges::heapAndDirect);
    add.accept("heap per session", Gauges::heap);
    add.accept("direct per session", Gauges::direct);
    if (full.resident() >= 0) {
      add.accept("resident per session", Gauges::resident);
    }
    findings.add("live heap", (double) full.heap(), Unit.BYTES);
  }

  /** Says nothing until the end, and then proves that the server still answers it. */
  static final class IdleClient extends RawClient {
    IdleClient(Shard shard, int number) {
      super(shard, number);
    }

    @Override
    protected void start() {}

    @Override
    protected void finish() {
      request(shard.nowNanos());
    }
  }
}
