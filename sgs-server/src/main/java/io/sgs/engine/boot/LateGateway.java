package io.sgs.engine.boot;

import io.sgs.auth.IdentityCredentials;
import io.sgs.protocol.ResumableInput;
import io.sgs.protocol.ResumableLink;
import io.sgs.protocol.ResumeRequest;
import io.sgs.protocol.SessionGateway;
import io.sgs.protocol.SessionInput;
import io.sgs.protocol.SessionLink;
import java.util.function.Supplier;

/** Lets the ports be taken before there is an engine behind them. */
record LateGateway(Supplier<SessionGateway> engine) implements SessionGateway {
  @Override
  public SessionInput login(SessionLink link, IdentityCredentials credentials) {
    return engine.get().login(link, credentials);
  }

  @Override
  public ResumableInput loginResumable(ResumableLink link, IdentityCredentials credentials) {
    return engine.get().loginResumable(link, credentials);
  }

  @Override
  public ResumableInput resume(ResumableLink link, ResumeRequest request) {
    return engine.get().resume(link, request);
  }
}
