package io.sgs.engine.runtime;

/** Wakes whoever does a piece of work. It is cheap when they are awake, and is never lost. */
public interface Signal {
  Signal NONE = () -> {};

  void wake();
}
