package io.sgs.engine.auth;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.app.Delivery;
import io.sgs.engine.testing.TestLink;
import io.sgs.engine.testing.TestWorld;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RefusalReasonTest {
  @Test
  void playerIsToldWhyAPasswordCannotBeRegistered() {
    try (TestWorld world =
        TestWorld.manual("sgs.app.authenticators=password", "sgs.auth.password.register=true")) {
      TestLink link = world.login("ann", "short", Set.of(Delivery.RELIABLE));

      assertThat(link.next()).startsWith("refused").contains("8");
    }
  }
}
