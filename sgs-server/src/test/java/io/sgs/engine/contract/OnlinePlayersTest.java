package io.sgs.engine.contract;

import static io.sgs.engine.testing.Scripts.session;
import static io.sgs.engine.testing.TestLink.bytes;
import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.app.AppContext;
import io.sgs.app.Delivery;
import io.sgs.app.OnlinePlayers;
import io.sgs.auth.Identity;
import io.sgs.auth.IdentityAuthenticator;
import io.sgs.auth.IdentityCredentials;
import io.sgs.auth.NamePasswordCredentials;
import io.sgs.engine.testing.Player;
import io.sgs.engine.testing.TestLink;
import java.io.Serializable;
import java.util.Properties;
import java.util.Set;
import org.junit.jupiter.api.Test;

class OnlinePlayersTest extends InManualWorld {
  /** Players who share a name, yet are not the same. */
  private record Namesake(String name, String realm) implements Identity, Serializable {
    @Override
    public String getName() {
      return name;
    }

    @Override
    public void notifyLoggedIn() {}

    @Override
    public void notifyLoggedOut() {}
  }

  public static final class Realms implements IdentityAuthenticator {
    public Realms(Properties props) {}

    @Override
    public String[] getSupportedCredentialTypes() {
      return new String[] {NamePasswordCredentials.TYPE_IDENTIFIER};
    }

    @Override
    public Identity authenticateIdentity(IdentityCredentials credentials) {
      var login = (NamePasswordCredentials) credentials;
      return new Namesake(login.getName(), new String(login.getPassword()));
    }
  }

  private boolean whisper(String name) {
    return world.call(() -> AppContext.getManager(OnlinePlayers.class).send(name, bytes("psst")));
  }

  @Test
  void aPlayerIsFoundFromTheirOwnLoginUntilTheyLeave() {
    world.onLogin(
        session -> {
          assertThat(session("ann")).isSameAs(session);
          return Player.echoing(session);
        });
    assertThat(whisper("ann")).isFalse();
    TestLink ann = enter("ann");
    assertThat(whisper("ann")).isTrue();
    assertThat(whisper("Ann")).isFalse();
    assertThat(ann.heard()).containsExactly("psst");
    ann.drop();
    assertThat(whisper("ann")).isFalse();
    enter("ann");
    world.crash();
    assertThat(whisper("ann")).isFalse();
  }

  @Test
  void theEndOfAnOlderOrARefusedLoginNeverRemovesTheCurrentOne() {
    startOverWith("sgs.app.authenticators=" + Realms.class.getName());
    world.onLogin(
        session ->
            ((Namesake) session.getIdentity()).realm().equals("banned")
                ? null
                : Player.echoing(session));
    TestLink older = world.login("ann", "north", Set.of(Delivery.RELIABLE));
    TestLink newer = world.login("ann", "south", Set.of(Delivery.RELIABLE));
    world.login("ann", "banned", Set.of(Delivery.RELIABLE));
    older.drop();
    assertThat(whisper("ann")).isTrue();
    assertThat(newer.heard()).containsExactly("accepted", "psst");
  }
}
