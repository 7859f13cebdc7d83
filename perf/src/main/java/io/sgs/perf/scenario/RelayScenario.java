package io.sgs.perf.scenario;

import io.netty.buffer.ByteBuf;
import io.sgs.perf.baseline.NamedRules;
import io.sgs.perf.baseline.Peer;
import io.sgs.perf.game.RelayGame;
import io.sgs.perf.generator.Client;
import io.sgs.perf.generator.Count;
import io.sgs.perf.generator.Shard;
import io.sgs.perf.script.Stamp;
import io.sgs.perf.wire.Frames;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Players send to each other by name, through the game. */
@Traits(
    name = "relay",
    description = "each client sends to a random other",
    timed = "deliveries",
    clients = 10_000,
    rate = 0.2,
    warmUpSeconds = 10,
    seconds = 15,
    flags = "--reloads",
    game = RelayGame.class,
    client = RelayScenario.RelayClient.class,
    rules = RelayScenario.RelayRules.class,
    fewestClients = 2)
final class RelayScenario implements Scenario {
  /**
   * Sends to a random other client. In each round all clients use the same random distance, so each
   * is sent exactly one message a round and knows by whom, with no table of senders. Rounds from
   * different senders may overtake each other; rounds from the same one may not.
   */
  static final class RelayClient extends Client {
    private int sent;
    private int firstMissing;
    private @Nullable TreeSet<Integer> early;

    RelayClient(Shard shard, int number) {
      super(shard, number);
    }

    @Override
    protected void start() {
      shard.pace(this, shard.shape().periodNanos(), this::relay);
    }

    private int distance(int round) {
      return 1 + (int) (Stamp.scatter(round) % (shard.shape().clients() - 1));
    }

    private void relay(long dueNanos) {
      int stampBytes = shard.shape().messageBytes();
      int receiver = (number() + distance(sent)) % shard.shape().clients();
      ByteBuf out = send(Frames.MESSAGE, 4 + stampBytes).writeInt(receiver);
      Stamp.write(out, receiver, sent++, dueNanos, stampBytes);
      shard.count(Count.OWED, 1);
    }

    @Override
    protected void message(ByteBuf in, int at, int length) {
      if (length != shard.shape().messageBytes() || !Stamp.isIntact(in, at, number(), length)) {
        fault(Stamp.DAMAGED);
        return;
      }
      int round = Stamp.sequence(in, at);
      if (round == firstMissing && early == null) {
        firstMissing++;
      } else {
        arrivedOutOfTurn(round);
      }
      shard.completed(Stamp.dueNanos(in, at));
    }

    private void arrivedOutOfTurn(int round) {
      TreeSet<Integer> rounds = early == null ? new TreeSet<>() : early;
      if (round < firstMissing || !rounds.add(round)) {
        fault("got message " + round + " again: a duplicate");
      }
      for (int later : rounds.tailSet(round, false)) {
        if (distance(later) == distance(round)) {
          fault(
              "got message %d after its sender's message %d: out of order".formatted(round, later));
        }
      }
      while (rounds.remove(firstMissing)) {
        firstMissing++;
      }
      early = rounds.isEmpty() ? null : rounds;
    }
  }

  static final class RelayRules extends NamedRules {
    @Override
    public void message(Peer peer, ByteBuf in, int at, int length) {
      Peer receiver = players.get("player-" + in.getInt(at));
      if (receiver != null) {
        receiver.send(Frames.MESSAGE, in, at + 4, length - 4);
      }
    }
  }
}
