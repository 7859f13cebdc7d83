package io.sgs.simulation.game;

import io.sgs.auth.Identity;
import io.sgs.auth.IdentityAuthenticator;
import io.sgs.auth.IdentityCredentials;
import io.sgs.auth.IdentityImpl;
import io.sgs.auth.NamePasswordCredentials;
import io.sgs.simulation.time.Timeline;
import java.util.Properties;
import javax.security.auth.login.LoginException;

/** Takes its time on the login pool, and accepts a password that equals the name. */
public final class SlowAuthenticator implements IdentityAuthenticator {
  public SlowAuthenticator(Properties properties) {}

  @Override
  public String[] getSupportedCredentialTypes() {
    return new String[] {NamePasswordCredentials.TYPE_IDENTIFIER};
  }

  @Override
  public Identity authenticateIdentity(IdentityCredentials credentials) throws LoginException {
    Workload workload = Workload.current();
    workload.timeline.pass(workload.dice.spread(1000, 10 * Timeline.MILLISECOND));
    var login = (NamePasswordCredentials) credentials;
    if (!login.getName().equals(new String(login.getPassword()))) {
      throw new LoginException("Wrong password.");
    }
    return new IdentityImpl(login.getName());
  }
}
