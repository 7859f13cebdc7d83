package io.sgs.engine.webtransport;

import io.sgs.engine.boot.BootException;
import io.sgs.engine.boot.WebTransportModule;
import java.io.IOException;

/** What the server finds through {@link java.util.ServiceLoader}. */
public final class QuicModule implements WebTransportModule {
  @Override
  public Port open(Parts parts) throws IOException {
    String problem = QuicSettings.problem();
    if (problem != null) {
      throw new BootException(problem + " Unset sgs.webtransport.port to run without it.");
    }
    return new QuicPort(parts);
  }
}
