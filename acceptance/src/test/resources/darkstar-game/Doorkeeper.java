package guild;

import com.sun.sgs.auth.Identity;
import com.sun.sgs.auth.IdentityAuthenticator;
import com.sun.sgs.auth.IdentityCredentials;
import com.sun.sgs.impl.auth.IdentityImpl;
import com.sun.sgs.impl.auth.NamePasswordCredentials;
import com.sun.sgs.impl.auth.NullAuthenticator;
import java.util.Locale;
import java.util.Properties;
import javax.security.auth.login.LoginException;

public class Doorkeeper implements IdentityAuthenticator {
  private final IdentityAuthenticator standard;

  public Doorkeeper(Properties props) {
    standard = new NullAuthenticator(props);
  }

  public String[] getSupportedCredentialTypes() {
    return standard.getSupportedCredentialTypes();
  }

  public Identity authenticateIdentity(IdentityCredentials credentials) throws LoginException {
    NamePasswordCredentials login = (NamePasswordCredentials) credentials;
    if (!new String(login.getPassword()).equals("mellon")) {
      throw new LoginException("Wrong word");
    }
    return new IdentityImpl(login.getName().toUpperCase(Locale.ROOT));
  }
}
