package io.sgs.engine.commit;

import io.sgs.app.TransactionConflictException;
import io.sgs.engine.store.Version;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A lost race with another transaction. It is routine, so it carries no stack. */
public final class Conflict extends TransactionConflictException {
  private static final long serialVersionUID = 1;

  private final transient @Nullable PriorityLock blocker;
  private final transient List<Version> winners;

  public Conflict(String message) {
    this(message, null, List.of());
  }

  private Conflict(String message, @Nullable PriorityLock blocker, List<Version> winners) {
    super(message);
    this.blocker = blocker;
    this.winners = winners;
  }

  static Conflict lostTo(List<Version> winners) {
    return new Conflict("Another transaction changed what this one had read.", null, winners);
  }

  static Conflict blockedBy(PriorityLock blocker) {
    return new Conflict("A transaction that keeps losing has priority.", blocker, List.of());
  }

  /** Some of the writes that made the attempt stale, if that is why it lost. */
  public List<Version> winners() {
    return winners;
  }

  /** The lock to wait for before trying again, if the attempt gave way to one. */
  public @Nullable PriorityLock blocker() {
    return blocker;
  }

  @Override
  public synchronized Throwable fillInStackTrace() {
    return this;
  }
}
