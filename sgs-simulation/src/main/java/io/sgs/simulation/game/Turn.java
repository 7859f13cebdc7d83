package io.sgs.simulation.game;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.sgs.app.ResourceUnavailableException;
import io.sgs.app.TransactionException;
import io.sgs.simulation.history.Attempt;
import io.sgs.simulation.history.Cause;
import io.sgs.simulation.history.Frame;
import io.sgs.simulation.history.Op;
import io.sgs.simulation.seed.Dice;
import io.sgs.simulation.seed.Fault;
import io.sgs.simulation.time.Timeline;
import java.nio.ByteBuffer;

/**
 * One attempt's game code. Its moves come from a seed that the event carries, so a retry makes the
 * same ones for as long as it gets the same answers. After each call, other actors may run.
 */
final class Turn {
  /** Tasks and jobs begin others only so deep, so that the work ends. */
  private static final int MAX_GENERATION = 2;

  final Workload workload = Workload.current();
  final Dice dice;
  final Cells cells = new Cells(this);
  final int generation;
  private final Attempt attempt;

  Turn(Cause cause, long seed, int generation) {
    this.attempt = workload.recorder.begin(cause);
    this.dice = new Dice(seed);
    this.generation = generation;
  }

  Cause cause() {
    return attempt.cause();
  }

  /** Plays, and then fails for good now and then. */
  void playOrFail() {
    playOrFail(0.03);
  }

  void playOrFail(double failureChance) {
    boolean fails = dice.chance(failureChance) && !isCalm();
    play();
    if (fails) {
      did(new Op.Fail());
      throw new Mishap(false);
    }
  }

  void play() {
    boolean swallowsAborts = dice.chance(0.2);
    for (int left = dice.between(1, 3); left > 0; left--) {
      try {
        dice.pick(workload.moves).accept(this);
      } catch (TransactionException | ResourceUnavailableException aborted) {
        if (!swallowsAborts) {
          throw aborted;
        }
      }
    }
    if (workload.faults.strikes(Fault.RETRYABLE_EXCEPTION)) {
      throw new Mishap(true);
    }
  }

  void did(Op op) {
    attempt.ops().add(op);
    if (workload.faults.strikes(Fault.SLOW_CODE)) {
      workload.timeline.pass(
          workload.dice.spread(Timeline.MILLISECOND, 300 * Timeline.MILLISECOND));
    }
    workload.timeline.interleave();
  }

  boolean isCalm() {
    return workload.faults.haveStopped();
  }

  boolean mayBeginWork() {
    return generation < MAX_GENERATION && !isCalm();
  }

  /** Text that nothing else in the run has. */
  String uniqueText() {
    return attempt.id() + "." + attempt.ops().size();
  }

  /** Now and then its payload is long enough to fill a window or an outbox. */
  String messageText() {
    return uniqueText() + (dice.chance(0.1) && !isCalm() ? "+" + dice.spread(1, 3000) : "");
  }

  ByteBuffer payload(String text) {
    return ByteBuffer.wrap((text + " ".repeat(Frame.paddingOf(text))).getBytes(US_ASCII));
  }
}
