package io.sgs.engine.runtime;

import org.jspecify.annotations.Nullable;

/** A signal that parts can be constructed with before the thread that it wakes has started. */
public final class LateSignal implements Signal {
  private volatile @Nullable Signal target;
  private volatile boolean missed;

  /** Passes on every wake from now on, and one at once if there has been any. */
  public void bind(Signal started) {
    target = started;
    if (missed) {
      started.wake();
    }
  }

  public boolean isBound() {
    return target != null;
  }

  @Override
  public void wake() {
    if (target == null) {
      missed = true;
    }
    Signal bound = target;
    if (bound != null) {
      bound.wake();
    }
  }
}
