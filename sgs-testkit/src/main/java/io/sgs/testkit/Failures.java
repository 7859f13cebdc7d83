package io.sgs.testkit;

import io.sgs.engine.schedule.GameFailures;
import java.util.ArrayList;
import java.util.List;

/** Turns what a server would only log into the test's failure. */
final class Failures implements GameFailures {
  private static final int MAX_KEPT = 10;

  private record Failure(String what, Throwable cause) {}

  private final List<Failure> unreported = new ArrayList<>(); // guarded by this

  @Override
  public synchronized void failed(String what, Throwable failure) {
    if (unreported.size() < MAX_KEPT) {
      unreported.add(new Failure(what, failure));
    }
  }

  synchronized boolean any() {
    return !unreported.isEmpty();
  }

  /** Call it on the test's thread, so that the error points at the line that set the game off. */
  synchronized void throwIfAny() {
    if (unreported.isEmpty()) {
      return;
    }
    Failure first = unreported.remove(0);
    var error = new AssertionError(first.what() + " failed: " + first.cause(), first.cause());
    unreported.forEach(later -> error.addSuppressed(later.cause()));
    unreported.clear();
    throw error;
  }
}
