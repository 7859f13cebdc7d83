package io.sgs.engine.store;

/**
 * The kinds of record. Each one's tag is the first byte of its keys, and is part of the stored
 * format.
 */
public enum Space {
  /** Object id to the object. */
  OBJECT('o', Access.BY_KEY),
  /** A game's name to an object id. */
  BINDING('b', Access.BY_RANGE),
  /** A service's name to an object id. */
  SERVICE_BINDING('s', Access.BY_RANGE),
  /** A channel's name to its object id. */
  CHANNEL_NAME('c', Access.BY_KEY),
  /** Channel id and session id to nothing, or for a resumable session to one byte. */
  MEMBER('m', Access.BY_RANGE),
  /** The index of {@link #MEMBER} by session: session id and channel id to nothing. */
  MEMBERSHIP('j', Access.BY_RANGE),
  /** Session id to what its {@code disconnected} call needs, until that call commits. */
  LOGIN('l', Access.BY_KEY),
  /** A resumable session's id to its secret and the state of its link. */
  RESUME('v', Access.BY_KEY),
  /** A resumable session's id to how many of its reliable messages are handled. */
  HANDLED('h', Access.BY_KEY),
  /** The last position of a run of deliveries to resumable sessions, to those deliveries. */
  DELIVERY('e', Access.NONE),
  /** A node's number, which is 0 outside a cluster, to how far its log is acknowledged. */
  CHECKPOINT('k', Access.BY_KEY),
  /** A player's name to their session id. */
  ONLINE('n', Access.BY_KEY),
  /** In a cluster, a player's name to the sessions of that name that have a {@link #LOGIN}. */
  PLAYER('p', Access.BY_KEY),
  /** In a cluster, a session's id to the logs of other nodes that hold messages for it. */
  LOG_RETENTION('i', Access.BY_KEY),
  /** Application time and task id to the task's schedule and owner. */
  TIMER('t', Access.NONE),
  /** As {@link #TIMER}, by wall-clock time. */
  WALL_TIMER('w', Access.NONE),
  /** A job's queue and application time, then its id, to its key, failures and owner. */
  JOB('q', Access.BY_KEY),
  /** A player's name to an authenticator's record. */
  ACCOUNT('a', Access.BY_KEY),
  /** How an account's name looks, if that differs from the name itself, to nothing. */
  NAME_SKELETON('x', Access.BY_KEY),
  /** The engine's own names to object ids. */
  ROOT('r', Access.BY_KEY),
  /**
   * A name to what boots remember: the last migration, class check and index of names, and the
   * owner of each singleton service.
   */
  UPGRADE('u', Access.BY_KEY),
  /** Class id to its description. Written by the store itself. */
  CLASS('d', Access.BY_KEY),
  /** The format version, counters, the clock and redo records. Written by the store itself. */
  META('#', Access.BY_KEY);

  /** How transactions read it. */
  private enum Access {
    NONE,
    BY_KEY,
    BY_RANGE
  }

  final byte tag;
  private final Access access;

  Space(char tag, Access access) {
    this.tag = (byte) tag;
    this.access = access;
  }

  /** Whether a key may get another value, other than by being deleted first. */
  boolean isRewritten() {
    return switch (this) {
      case MEMBER, MEMBERSHIP, LOGIN, DELIVERY, TIMER, WALL_TIMER, CLASS -> false;
      default -> true;
    };
  }

  /** Whether transactions may read it. If not, its writes are not kept in memory. */
  public boolean isRead() {
    return access != Access.NONE;
  }

  /** Whether its recent writes are kept in order, so that transactions can read ranges cheaply. */
  public boolean isScanned() {
    return access == Access.BY_RANGE;
  }

  /** Whether, in a cluster, each of its records is the charge of the node that last wrote it. */
  public boolean isOwned() {
    return switch (this) {
      case LOGIN, TIMER, WALL_TIMER, JOB -> true;
      default -> false;
    };
  }

  /**
   * Whether two nodes may race to create one key. Elsewhere a key holds an id that one node made.
   */
  public boolean isContested() {
    return switch (this) {
      case OBJECT, LOGIN, RESUME, HANDLED, LOG_RETENTION, CHECKPOINT, TIMER, WALL_TIMER, JOB ->
          false;
      default -> true;
    };
  }
}
