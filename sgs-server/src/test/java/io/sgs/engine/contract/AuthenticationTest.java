package io.sgs.engine.contract;

import static io.sgs.engine.testing.Scripts.data;
import static io.sgs.engine.testing.Scripts.session;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ch.qos.logback.classic.Level;
import io.sgs.app.Delivery;
import io.sgs.app.TransactionNotActiveException;
import io.sgs.auth.Identity;
import io.sgs.auth.IdentityAuthenticator;
import io.sgs.auth.IdentityCredentials;
import io.sgs.auth.IdentityImpl;
import io.sgs.auth.NamePasswordCredentials;
import io.sgs.auth.NullAuthenticator;
import io.sgs.engine.session.Authentication;
import io.sgs.engine.testing.Player;
import io.sgs.engine.testing.TestLink;
import io.sgs.engine.testing.Warnings;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import javax.security.auth.login.LoginException;
import org.junit.jupiter.api.Test;

class AuthenticationTest extends InManualWorld {
  private static final List<String> CALLS = new CopyOnWriteArrayList<>();

  /** Equal whatever the case of its name. */
  static final class Member implements Identity, Serializable {
    private static final long serialVersionUID = 1;
    final String typed;

    Member(String typed) {
      this.typed = typed;
    }

    @Override
    public String getName() {
      return typed.toUpperCase(Locale.ROOT);
    }

    @Override
    public void notifyLoggedIn() {
      CALLS.add(typed + " in");
    }

    @Override
    public void notifyLoggedOut() {
      CALLS.add(typed + " out");
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Member that && getName().equals(that.getName());
    }

    @Override
    public int hashCode() {
      return getName().hashCode();
    }
  }

  public static class Members implements IdentityAuthenticator {
    public Members(Properties props) {
      CALLS.add("built for " + props.getProperty("club"));
    }

    @Override
    public String[] getSupportedCredentialTypes() {
      return new String[] {"NameAndPasswordCredentials"};
    }

    @Override
    public Identity authenticateIdentity(IdentityCredentials credentials) throws LoginException {
      assertThatThrownBy(() -> data().nextBoundName(null))
          .isInstanceOf(TransactionNotActiveException.class);
      var login = (NamePasswordCredentials) credentials;
      return switch (new String(login.getPassword())) {
        case "member" -> new Member(login.getName());
        case "crash" -> throw new IllegalStateException("the database is down");
        case "nothing" -> null;
        default -> throw new LoginException("No member.");
      };
    }
  }

  public static final class Tickets extends Members {
    public Tickets(Properties props) {
      super(props);
    }

    @Override
    public String[] getSupportedCredentialTypes() {
      return new String[] {"Ticket"};
    }
  }

  private void startWith(Class<?>... authenticators) {
    CALLS.clear();
    startOverWith(
        "club=chess",
        "sgs.app.authenticators="
            + Arrays.stream(authenticators).map(Class::getName).collect(Collectors.joining(",")));
    world.onLogin(session -> session.getName().equals("BANNED") ? null : Player.echoing(session));
  }

  private TestLink login(String name, String password) {
    return world.login(name, password, Set.of(Delivery.RELIABLE));
  }

  @Test
  void theFirstAuthenticatorToReturnWinsAndALoginExceptionPassesToTheNext() {
    startWith(Members.class, NullAuthenticator.class);
    login("ann", "member");
    login("bob", "guest");
    world.run(
        () -> {
          assertThat(session("ANN").getName()).isEqualTo("ANN");
          assertThat(((Member) session("ANN").getIdentity()).typed).isEqualTo("ann");
          assertThat(session("bob").getIdentity()).isEqualTo(new IdentityImpl("bob"));
        });
  }

  @Test
  void theDebugLogHasTheReasonThatTheClientIsNotTold() {
    startWith(Members.class);
    try (var log = new Warnings(Authentication.class, Level.DEBUG)) {
      assertThat(login("ann", "guest").next()).startsWith("refused").doesNotContain("No member.");
      assertThat(log.lines()).singleElement().asString().contains("Members", "No member.");
    }
  }

  @Test
  void anyOtherFailureRefusesAtOnceAndTellsTheClientNothingOfIt() {
    startWith(Members.class, NullAuthenticator.class);
    for (String password : List.of("crash", "nothing")) {
      assertThat(login("ann", password).heard())
          .containsExactly("refused: The name or password was not accepted.");
      assertFailureOf("an authenticator").isInstanceOf(IllegalStateException.class);
    }
  }

  @Test
  void runningOutOfAuthenticatorsForTheCredentialTypeRefuses() {
    startWith(Members.class);
    assertThat(login("ann", "guest").next()).startsWith("refused");
    startWith(Tickets.class);
    assertThat(login("ann", "member").next()).startsWith("refused");
  }

  @Test
  void duplicatesAreFoundByTheIdentitysEquals() {
    startWith(Members.class);
    assertThat(login("ann", "member").next()).isEqualTo("accepted");
    assertThat(login("Ann", "member").next()).contains("logged in already");
  }

  @Test
  void anIdentityHearsOfAcceptedLoginsOnlyAndAnAuthenticatorIsBuiltOncePerBoot() {
    startWith(Members.class);
    login("banned", "member");
    TestLink ann = login("ann", "member");
    assertThat(CALLS).containsExactly("built for chess", "ann in");
    ann.logout();
    world.restart();
    assertThat(CALLS).containsExactly("built for chess", "ann in", "ann out", "built for chess");
  }

  @Test
  void credentialsCopyThePasswordInAndOut() {
    char[] password = {'p', 'w'};
    var credentials = new NamePasswordCredentials("ann", password);
    password[0] = 'x';
    credentials.getPassword()[1] = 'x';
    assertThat(credentials.getPassword()).containsExactly('p', 'w');
  }
}
