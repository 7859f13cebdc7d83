package io.sgs.perf.script;

import io.sgs.perf.generator.Client;
import io.sgs.perf.generator.Count;
import io.sgs.perf.generator.Shard;
import java.util.ArrayDeque;

/**
 * Once it is in its room, takes turns at a steady pace, with a link or without, and resumes
 * whenever it loses one. Each turn has one reply.
 */
public abstract class TurnTaker extends Client {
  private static final int ONE_CUT_IN = 4;

  private final int messagesPerTurn;

  /** When each turn that has no reply yet was due. */
  private final ArrayDeque<Long> unanswered = new ArrayDeque<>(2);

  private int answered;

  protected TurnTaker(Shard shard, int number, int messagesPerTurn) {
    super(shard, number);
    this.messagesPerTurn = messagesPerTurn;
  }

  /** How many messages a turn brings about, for all clients together. */
  protected abstract int owedFor(int turn);

  /** Sends a turn's messages, but none of the session's first {@code handled}. */
  protected abstract void transmit(int turn, long dueNanos, long handled);

  protected final int answered() {
    return answered;
  }

  protected final void turnAnswered() {
    answered++;
    shard.completed(unanswered.remove());
  }

  @Override
  protected final void accepted() {}

  @Override
  protected void joined(long channelId, String channel) {
    if (isReady()) {
      fault("was joined twice: a duplicate");
    }
    ready();
  }

  @Override
  protected void start() {
    shard.pace(this, shard.shape().periodNanos(), this::takeTurn);
  }

  @Override
  protected final boolean outlivesLink() {
    return true;
  }

  /** The cut races a turn and its reply. */
  @Override
  protected final void disturb() {
    if (shard.random().nextInt(ONE_CUT_IN) == 0) {
      takeTurn(shard.nowNanos());
      cutLink();
    }
  }

  @Override
  protected final void resumed(long handled) {
    long known = (long) messagesPerTurn * answered;
    long sent = known + (long) messagesPerTurn * unanswered.size();
    if (handled < known || handled > sent) {
      fault(
          "was told of %d handled messages, having sent %d and had %d answered"
              .formatted(handled, sent, known));
      return;
    }
    int turn = answered;
    for (long dueNanos : unanswered) {
      transmit(turn++, dueNanos, handled);
    }
  }

  private void takeTurn(long dueNanos) {
    int turn = answered + unanswered.size();
    unanswered.add(dueNanos);
    shard.count(Count.OWED, owedFor(turn));
    if (isOnline()) {
      transmit(turn, dueNanos, 0);
    }
  }
}
