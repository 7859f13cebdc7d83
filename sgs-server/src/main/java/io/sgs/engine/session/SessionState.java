package io.sgs.engine.session;

/**
 * How far a session's life has come. A session that is removed is {@link #ENDED}, from any state.
 *
 * <pre>
 * STARTING --begin--> ACTIVE
 *    | end              | end
 * CANCELLED --begin--> ENDING --its departure is released--> ENDED
 * </pre>
 */
enum SessionState {
  /** Its login, or its adoption after a boot, is not yet durable. */
  STARTING,
  /** It is to end as soon as it has begun, if it ever does. */
  CANCELLED,
  ACTIVE,
  /** Its {@link Departure} is queued. */
  ENDING,
  ENDED;

  SessionState afterBegin() {
    return switch (this) {
      case STARTING -> ACTIVE;
      case CANCELLED -> ENDING;
      case ACTIVE, ENDING, ENDED -> throw new IllegalStateException("It is " + this + " already.");
    };
  }

  SessionState afterEnd() {
    return switch (this) {
      case STARTING -> CANCELLED;
      case ACTIVE -> ENDING;
      case CANCELLED, ENDING, ENDED -> this;
    };
  }

  boolean hasBegun() {
    return this != STARTING && this != CANCELLED;
  }

  boolean isEnding() {
    return this != STARTING && this != ACTIVE;
  }
}
