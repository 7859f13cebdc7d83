package io.sgs.perf.generator;

/** What generators count. Each is a running total that can be summed over generators. */
public enum Count {
  /** Clients that have logged in and finished their set-up. */
  READY,
  /** Clients logged in now. */
  ONLINE,
  RESUMES,
  /** How often a draining node sent a client elsewhere. */
  MOVES,
  SENT,
  RECEIVED,
  /** Answers and deliveries that the server has been asked for. */
  OWED,
  /** Those of {@link #OWED} that came. */
  SETTLED,
  /** The scenario's unit of work: replies, deliveries or visits. */
  OPERATIONS,
  FAULTS,
  /** Orders still being carried out. */
  BUSY,
  /** A weighted sum of account balances, or of the changes to them. */
  LEDGER,
  GOLD,
  /** A sum of hashes that is 0 if the members of each channel have heard one order. */
  DISAGREEMENT,
  /** Runs of periodic tasks. */
  TICKS,
  /** Snowman matches played to their end. */
  MATCHES_FINISHED,
  /** How many more sockets the generator could open when it was made. */
  SOCKET_ROOM,
  THREADS,
  CPU_NANOS,
  /** Those of {@link #FAULTS} that are logins which the server refused. */
  REFUSALS,
  /** What clients got from their rooms, without the transport's own headers. */
  ROOM_BYTES,
  /** The ticks that rooms skipped, once for each of their players. */
  SKIPPED_TICKS,
  /** The state packets that were read whole. */
  SAMPLED_STATES,
  /** The entries of those packets that moved an entity. */
  MOVEMENTS,
  MOVEMENT_BYTES
}
