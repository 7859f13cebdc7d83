package io.sgs.simulation.seed;

/** What can go wrong, with its usual chance at each opportunity. */
public enum Fault {
  // Before any step, even one that runs in the middle of another.
  CRASH(0.0002),
  CLEAN_RESTART(0.0001),
  RELOAD(0.002),
  WALL_CLOCK_JUMP(0.0005),
  PROCESS_PAUSE(0.0005),
  THREAD_STALL(0.003),

  // Before any step of a lone server that is reloading.
  CRASH_IN_RELOAD(0.001),
  STOP_IN_RELOAD(0.001),

  // At a batch.
  CRASH_BEFORE_WRITE(0.002),
  CRASH_BEFORE_SYNC(0.004),
  CRASH_AFTER_SYNC(0.002),
  FAILURE_BEFORE_SYNC(0.002),
  SLOW_SYNC(0.02),

  // In a shared store: at each transaction of a batch, and after a batch or an adoption.
  REFUSAL(0.03),
  LOST_ANSWER(0.02),

  // In a shared store: at each recent write, when the change feed is read.
  CHANGE_HINT(0.02),

  // At any call of the store.
  STORE_BUSY(0.01),
  STORE_OUTAGE(0.0003),
  STORE_FAILURE(0.0002),

  // At each of a client's steps.
  CUT_LINK(0.003),
  HALF_OPEN_LINK(0.002),
  SLOW_LINK(0.005),

  // To resuming clients alone: at each step, at each try to resume, and when a link goes.
  FLAKY_LINK(0.02),
  LOST_RESUME_REPLY(0.15),
  LATE_RESUME(0.1),
  LONG_ABSENCE(0.05),
  // Between two boots.
  LONG_DOWNTIME(0.1),
  UNEXPIRED_LEASE(0.2),
  // In game code.
  SLOW_CODE(0.001),
  RETRYABLE_EXCEPTION(0.03),

  // At each attempt of a new build's start-up.
  START_UP_FAILURE(0.15),

  // At each call of a job.
  JOB_FAILURE(0.15),
  SLOW_JOB(0.05),

  // At each message to a room.
  POISONED_MESSAGE(0.005),

  // At each tick of a room.
  ROOM_EXCEPTION(0.004),
  SLOW_TICK(0.03),
  HUNG_TICK(0.0005),

  // At each attempt to store a room's checkpoint.
  CHECKPOINT_FAILURE(0.01),

  // At each packet of a room's state, or of input.
  LOST_PACKET(0.08),
  REPEATED_PACKET(0.05),
  LATE_PACKET(0.08),
  PACKET_BLACKOUT(0.004);

  final double chance;

  Fault(double chance) {
    this.chance = chance;
  }
}
