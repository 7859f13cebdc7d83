package io.sgs.perf.scenario;

import com.google.common.math.Quantiles;
import io.netty.buffer.ByteBuf;
import io.sgs.perf.game.CountGame;
import io.sgs.perf.generator.Count;
import io.sgs.perf.generator.Endpoint;
import io.sgs.perf.generator.EpochClock;
import io.sgs.perf.generator.Order;
import io.sgs.perf.generator.Shard;
import io.sgs.perf.generator.Timing;
import io.sgs.perf.process.UsageException;
import io.sgs.perf.script.Stamp;
import io.sgs.perf.script.TurnTaker;
import io.sgs.perf.trial.Crowd;
import io.sgs.perf.trial.Findings;
import io.sgs.perf.trial.Trial;
import io.sgs.perf.trial.Unit;
import io.sgs.perf.trial.Window;
import io.sgs.perf.wire.Frames;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Clients count on while their links are cut and the server is killed. */
@Traits(
    name = "resume",
    description = "count both ways through link cuts and kills of the server",
    timed = "replies, outages included",
    clients = 2000,
    rate = 0.5,
    warmUpSeconds = 3,
    seconds = 1,
    runsOnNodes = false,
    game = CountGame.class,
    client = ResumeScenario.CountClient.class,
    needsSgs = true)
final class ResumeScenario implements Scenario {
  @Override
  public void configure(SizeOptions options, ServerChoice server) {
    UsageException.unless(
        !server.foreignGame() && server.transport().equals(Endpoint.TCP),
        "resume kills a server and game of its own, over tcp. It takes no --app, --target or --transport.");
    options.resumable = true;
  }

  @Override
  public void play(Trial trial, Load load) {
    new Course(trial, load).play();
  }

  private static final class Course {
    private final Trial trial;
    private final Load load;
    private final Crowd crowd;
    private final List<Double> afterCutMillis = new ArrayList<>();
    private final List<Double> afterKillMillis = new ArrayList<>();
    private final List<Double> restartMillis = new ArrayList<>();

    Course(Trial trial, Load load) {
      this.trial = trial;
      this.load = load;
      this.crowd = new Steady(trial, load).crowd();
    }

    void play() {
      report(trial.watch(crowd, unused -> suffer()));
    }

    private void suffer() {
      cut();
      for (int i = 0; i < load.options().kills; i++) {
        kill();
        cut();
      }
      trial.phase("settle");
      trial.stop(crowd);
      trial.awaitSessions(load.clients());
    }

    private void cut() {
      trial.phase("cut");
      long startNanos = EpochClock.nanos();
      crowd.obey(Order.of(Order.Kind.DISTURB));
      awaitAllBack(0);
      afterCutMillis.add(millisSince(startNanos));
      trial.phase("count");
      trial.pass(load.duration());
    }

    private void kill() {
      trial.phase("kill");
      // Until a client notices the kill, it still counts as online.
      long resumes = crowd.get(Count.RESUMES) + load.clients();
      long startNanos = EpochClock.nanos();
      trial.killAndRestart();
      restartMillis.add(millisSince(startNanos));
      awaitAllBack(resumes);
      afterKillMillis.add(millisSince(startNanos));
    }

    private void awaitAllBack(long resumes) {
      trial.await(
          () ->
              crowd.get(Count.BUSY) == 0
                  && crowd.get(Count.ONLINE) == load.clients()
                  && crowd.get(Count.RESUMES) >= resumes,
          () -> crowd.get(Count.ONLINE),
          () ->
              "Only %d of %d clients are back.".formatted(crowd.get(Count.ONLINE), load.clients()));
    }

    private void report(Window window) {
      Findings findings = trial.findings();
      addTimes("all back after a kill", afterKillMillis);
      addTimes("server back after a kill", restartMillis);
      addTimes("all back after cuts", afterCutMillis);
      findings.addPercentiles(window, Timing.LATENCY);
      findings.add("kills", afterKillMillis.size(), Unit.COUNT);
      findings.add("resumes", (double) crowd.get(Count.RESUMES), Unit.COUNT);
      findings.add("replies", (double) crowd.get(Count.OPERATIONS), Unit.COUNT);
      findings.add(
          "broadcast deliveries",
          (double) (crowd.get(Count.SETTLED) - crowd.get(Count.OPERATIONS)),
          Unit.COUNT);
      findings.note("No message was lost, repeated or out of order, in either direction.");
    }

    private void addTimes(String name, List<Double> millis) {
      if (!millis.isEmpty()) {
        trial
            .findings()
            .add(name + ", median", Quantiles.median().compute(millis), Unit.MILLISECONDS);
        trial.findings().add(name + ", longest", Collections.max(millis), Unit.MILLISECONDS);
      }
    }

    private static double millisSince(long nanos) {
      return (EpochClock.nanos() - nanos) / 1e6;
    }
  }

  /**
   * Counts, with one message to a turn. The server's stored count must match its own in every
   * reply, and its room's count must rise by one each time.
   */
  static final class CountClient extends TurnTaker {
    private long roomCount;

    CountClient(Shard shard, int number) {
      super(shard, number, 1);
    }

    @Override
    protected int owedFor(int turn) {
      return 1
          + (CountGame.isAnnounced(number(), turn)
              ? CountGame.roomSize(number(), shard.shape().clients())
              : 0);
    }

    @Override
    protected void transmit(int turn, long dueNanos, long handled) {
      int bytes = shard.shape().messageBytes();
      if (turn >= handled) {
        Stamp.write(send(Frames.MESSAGE, bytes), number(), turn, dueNanos, bytes);
      }
    }

    @Override
    protected void message(ByteBuf in, int at, int length) {
      int bytes = shard.shape().messageBytes();
      int stampAt = at + Long.BYTES;
      if (length != Long.BYTES + bytes || !Stamp.isIntact(in, stampAt, number(), bytes)) {
        fault(Stamp.DAMAGED);
      } else if (inSequence("reply", answered(), Stamp.sequence(in, stampAt))
          && inSequence("stored count", answered(), in.getLong(at))) {
        turnAnswered();
      }
    }

    @Override
    protected void channelMessage(long channelId, ByteBuf in, int at, int length) {
      if (inSequence("room count", roomCount, in.getLong(at))) {
        roomCount++;
        shard.count(Count.SETTLED, 1);
      }
    }
  }
}
