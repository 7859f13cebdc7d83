package io.sgs.engine.commit;

import io.sgs.app.TransactionConflictException;
import io.sgs.engine.store.Version;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A lost race with another transaction. It is routine, so it carries no stack. */
public final class Conflict extends TransactionConflictException {
  private static final long serialVersionUID = 1;

  private final transient @Nullable Claim blocker;
  private transient List<Version> winners = List.of();

  Conflict(String message) {
    this(message, null);
  }

  Conflict(String message, @Nullable Claim blocker) {
    super(message);
    this.blocker = blocker;
  }

  static Conflict lostTo(List<Version> winners) {
    var conflict = new Conflict("Another transaction changed what this one had read.");
    conflict.winners = winners;
    return conflict;
  }

  /** Some of the writes that made the attempt stale, if that is why it lost. */
  public List<Version> winners() {
    return winners;
  }

  /** The claim to wait for before trying again, if the attempt gave way to one. */
  public @Nullable Claim blocker() {
    return blocker;
  }

  @Override
  public synchronized Throwable fillInStackTrace() {
    return this;
  }
}
