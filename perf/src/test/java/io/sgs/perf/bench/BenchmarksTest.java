package io.sgs.perf.bench;

import org.junit.jupiter.api.Test;

/** Each benchmark gets the answers that it waits for. */
class BenchmarksTest {
  @Test
  void eachRunsOnce() {
    org.assertj.core.api.Assertions.assertThatNoException().isThrownBy(BenchmarksTest::runEach);
  }

  private static void runEach() throws Exception {
    var codec = new CodecBenchmark();
    codec.payloadBytes = 32;
    codec.encode();
    codec.sgs();
    codec.nettyCodecs();
    codec.release();

    var transaction = new TransactionBenchmark();
    transaction.work = TransactionBenchmark.Work.TRANSFER;
    transaction.start();
    transaction.transaction();
    transaction.stop();

    var fanout = new FanoutBenchmark();
    fanout.members = 190;
    fanout.start();
    fanout.delivery();
    fanout.stop();

    var players = new GroupCommitBenchmark.Players();
    players.atOnce = 16;
    players.start();
    new GroupCommitBenchmark().sgs(players);
    players.stop();

    var matchmaking = new MatchmakingBenchmark();
    matchmaking.waiting = 1000;
    matchmaking.rule = "ratingGap";
    matchmaking.perSecond = 50;
    matchmaking.seconds = 1;
    matchmaking.fill();
    matchmaking.match(new MatchmakingBenchmark.Outcome());
    matchmaking.stop();

    var snapshot = new SnapshotBenchmark();
    snapshot.entries = 1000;
    snapshot.fill();
    snapshot.snapshot(new SnapshotBenchmark.Millis());
    snapshot.stop();
  }
}
