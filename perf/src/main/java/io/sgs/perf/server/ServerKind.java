package io.sgs.perf.server;

import java.util.Locale;

/** Which server a trial runs. */
public enum ServerKind {
  SGS,
  NETTY,
  THREADS,
  COLYSEUS;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
