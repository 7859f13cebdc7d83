package io.sgs.simulation.cluster;

/** What a run of several nodes counts, to show that it reaches the races that it is for. */
public enum Milestone {
  CHECKPOINT,
  /** A room went on at another node, from one that drained or stopped cleanly. */
  HANDOVER,
  /** A room went on at another node, from one that was killed or had lost its lease. */
  TAKEOVER,
  /** Two nodes tried to reassign the same room. */
  RACE_FOR_A_ROOM,
  /** A node without a lease ran a tick of a room that had gone on elsewhere. */
  TICK_OF_A_FORMER_OWNER,
  /** A node without a lease sent the store a batch. */
  FENCED_BATCH,
  REOPENED_NODE
}
