package io.sgs.engine.boot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.engine.config.Config;
import io.sgs.engine.config.ConfigException;
import io.sgs.engine.store.InMemoryStore;
import io.sgs.engine.testing.TestWorld;
import io.sgs.engine.testing.Warnings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What an operator is told about a mistake in the settings for logins. */
class AuthenticatorsTest {
  private static final String JWT = "sgs.app.authenticators=jwt";
  private static final String ISSUER = "sgs.auth.jwt.issuer=studio";
  private static final String AUDIENCE = "sgs.auth.jwt.audience=game";
  private static final String SECRET = "sgs.auth.jwt.secret=0123456789abcdef0123456789abcdef";
  private static final String PROXY = "sgs.web.forwarded.proxies=127.0.0.1";

  @TempDir Path root;

  @ParameterizedTest
  @ValueSource(strings = {ISSUER, "sgs.auth.jwt.shop.issuer=shop"})
  void anIssuerWithNoAuthenticatorGetsAWarningEvenOnLoopback(String issuer) {
    assertThat(warningsAtBoot(issuer)).singleElement().asString().contains("any name", JWT);
  }

  @Test
  void anOpenServerBehindAProxyGetsAWarning() {
    assertThat(warningsAtBoot(PROXY))
        .singleElement()
        .asString()
        .contains("any name", "sgs.web.forwarded.proxies", "sgs.app.authenticators");
  }

  @Test
  void aServerThatIsPrivateOrChecksLoginsGetsNoWarning() {
    assertThat(warningsAtBoot("sgs.auth.jwt.issuer=")).isEmpty();
    assertThat(warningsAtBoot(PROXY, JWT, ISSUER, AUDIENCE, SECRET)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "audience=, sgs.auth.jwt.audience is not set",
    "issuer=, sgs.auth.jwt.issuer is not set",
    "secret=short, sgs.auth.jwt.secret is too short",
    "secret=, Tokens need one source of keys",
    "shop.jwks.file=absent.json, sgs.auth.jwt.shop.jwks.file names",
    "shop.jwks.file=pom.xml, sgs.auth.jwt.shop.jwks.file names",
    "shop.jwks.url=keys, sgs.auth.jwt.shop.jwks.url is not a safe URL"
  })
  void aWrongJwtSettingIsOneLineWithNoStack(String mistake, String message) {
    Config config = config(JWT, ISSUER, AUDIENCE, SECRET, "sgs.auth.jwt." + mistake);

    assertThatThrownBy(() -> new Game(config))
        .isInstanceOf(ConfigException.class)
        .hasMessageStartingWith(message)
        .hasNoCause();
  }

  @Test
  void theManualsKeySetIsAccepted() throws IOException {
    String page = Files.readString(Path.of("../docs/reference/authentication.md"));
    Path keys =
        Files.writeString(
            root.resolve("keys.json"), page.split("```json\n", -1)[1].split("```", -1)[0]);

    assertThat(warningsAtBoot(JWT, ISSUER, AUDIENCE, "sgs.auth.jwt.jwks.file=" + keys)).isEmpty();
  }

  @Test
  void aMistypedAuthenticatorIsToldOfTheBuiltInOnes() {
    assertThatThrownBy(() -> new Game(config("sgs.app.authenticators=jtw")))
        .hasMessageContainingAll("jtw", "jwt", "password", "sgs.app.classpath");
  }

  private List<String> warningsAtBoot(String... settings) {
    try (var warnings = new Warnings(Node.class)) {
      Node.start(config(settings), InMemoryStore::new).close();
      return warnings.lines();
    }
  }

  private Config config(String... settings) {
    var properties = TestWorld.settings(settings);
    properties.setProperty("sgs.app.root", root.toString());
    return Config.of(properties);
  }
}
