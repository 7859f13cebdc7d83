package io.sgs.perf.server;

import java.util.Locale;

/** Which server a trial runs. */
public enum ServerKind {
  SGS,
  NETTY,
  THREADS;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
