package io.sgs.engine.txn;

import io.sgs.engine.runtime.QueuedLogger;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/** Tells a log which transaction its thread is on. Nothing is kept up until a log asks. */
public final class LogContext {
  public static final String PLAYER = "sgs.player";
  public static final String TASK = "sgs.task";

  private static final ThreadLocal<@Nullable Transaction> ENDED = new ThreadLocal<>();

  private LogContext() {}

  /** Puts what {@code report} logs down to a transaction that has ended. */
  public static <T extends @Nullable Object> T about(Transaction ended, Supplier<T> report) {
    ENDED.set(ended);
    try {
      return report.get();
    } finally {
      ENDED.remove();
    }
  }

  /** Sets this thread's two keys, or removes them outside a transaction. */
  public static void fillMdc() {
    Transaction current = Transaction.currentOrNull();
    Transaction txn = current == null ? ENDED.get() : current;
    if (txn != null) {
      MDC.put(PLAYER, txn.origin().owner().name());
      MDC.put(TASK, Objects.requireNonNullElse(txn.name(), txn.code().getName()));
    } else if (MDC.get(TASK) != null && !QueuedLogger.isLogThread()) {
      MDC.remove(PLAYER);
      MDC.remove(TASK);
    }
  }
}
