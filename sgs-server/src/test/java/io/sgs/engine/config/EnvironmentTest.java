package io.sgs.engine.config;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Settings from environment variables, and secrets from files. */
class EnvironmentTest {
  private final Map<String, String> variables = new HashMap<>();
  private final Properties overrides = new Properties();
  private Path folder;

  @BeforeEach
  void useRealFolder(@TempDir Path temporary) throws IOException {
    folder = temporary.toRealPath();
    variables.putAll(Map.of("SET", "a$1\\b ${SET}", "EMPTY", "", "lower", "x"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          <${SET}>                  | <a$1\\b ${SET}>
          ${lower}${lower}          | xx
          ${lower:-y}               | x
          ${UNSET:-a:b}${EMPTY:-c}  | a:bc
          <${UNSET:-}>              | <>
          $${SET} $SET $$ $${       | ${SET} $SET $$ ${
          """)
  void aSettingsVariablesAreExpandedOnce(String written, String meant) throws IOException {
    assertThat(load("sgs.web.token=" + written).get(Settings.WEB_TOKEN)).contains(meant);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sgs.web.token",
        "sgs.web.token.file",
        "sgs.app.root",
        "sgs.app.classpath",
        "com.sun.sgs.app.root",
        "sgs.acceptor.chat.port",
        "sgs.auth.jwt.shop.secret"
      })
  void anUnsetVariableInASettingStopsTheBootByName(String key) {
    for (String name : new String[] {"UNSET", "EMPTY"}) {
      assertThatThrownBy(() -> load(key + "=${" + name + "}/hunter2"))
          .hasMessageContainingAll("line 3", key, "variable " + name)
          .hasMessageNotContaining("hunter2");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"${SHOP-TOKEN}", "${env:SET}", "${SET", "${}", "${UNSET:-${SET}}"})
  void aMalformedVariableIsNeverTakenAsTheSecret(String written) {
    assertThatThrownBy(() -> load("sgs.web.token=" + written)).hasMessageContaining("write $${");
    variables.put("SGS_WEB_TOKEN", written);
    assertThatThrownBy(() -> load("")).hasMessageContaining("SGS_WEB_TOKEN");
  }

  @Test
  void aDefaultIsSuggestedOnlyForWhatIsNoSecret() {
    assertThatThrownBy(() -> load("sgs.app.root=${UNSET}")).hasMessageContaining(":-default");
    assertThatThrownBy(() -> load("sgs.web.token=${UNSET}")).hasMessageNotContaining(":-default");
  }

  @ParameterizedTest
  @CsvSource({
    "SGS_WEB_PROT, SGS_WEB_PORT",
    "SGS_WEB_PROXIES, SGS_WEB_FORWARDED_PROXIES",
    "SGS_AUTH_JWT_SHOP_AUDIANCE, SGS_AUTH_JWT_SHOP_AUDIENCE",
    "SGS_WEB_FORWARDED_PROXY, SGS_WEB_FORWARDED_PROXIES",
    "SGS_AUTHENTICATORS, SGS_APP_AUTHENTICATORS",
    "SGS_HOME,",
    "SGS_DRONE_TOKEN,",
    "SGS_WEB_SERVICE_HOST,",
    "SGS_OPTS,"
  })
  void aVariableThatIsNearlyASettingIsRecognized(String given, String meant) {
    assertThat(Environment.meantBy(given).orElse(null)).isEqualTo(meant);
  }

  @Test
  void anOverriddenLineNeedsNeitherItsVariableNorItsFile() throws IOException {
    overrides.putAll(Map.of("sgs.app.root", "here", "sgs.cluster.url", ""));
    Config config = load("sgs.app.root=${UNSET}\nsgs.cluster.url.file=/no/such/file");
    assertThat(config.get(Settings.APP_ROOT)).isEqualTo(folder.resolve("here"));
    assertThat(config.get(Settings.CLUSTER_URL)).isEmpty();
  }

  @Test
  void aGamesValueGetsSetVariablesAndKeepsItsTemplates() throws IOException {
    String template = "${UNSET} ${lower} $${amount} ${name:-you} ${a.b} ${";
    variables.put("KEY", "k");
    assertThat(load("greeting=" + template + "\nshop=${KEY} ${UNSET:-d} $${KEY}").properties())
        .containsEntry("greeting", template)
        .containsEntry("shop", "k d ${KEY}");
  }

  @Test
  void propertiesInCodeAreLiteral() throws IOException {
    Properties given = load("").properties();
    given.setProperty("sgs.web.token", "${UNSET}$${");
    assertThat(Config.of(given).get(Settings.WEB_TOKEN)).contains("${UNSET}$${");
  }

  @Test
  void everySettingHasAVariableOfItsOwn() {
    for (Setting<?> setting : Settings.all()) {
      String name = setting.key().toUpperCase(Locale.ROOT).replace('.', '_');
      assertThat(new Environment(Map.of(name, "1")).settings(List.of()))
          .extracting(Assignment::key)
          .containsExactly(setting.key());
    }
  }

  @Test
  void aVariableBeatsTheFileAndLosesToTheCommandLine() throws IOException {
    variables.putAll(Map.of("SGS_WEB_PORT", "2", "SGS_NET_PORT", "4"));
    overrides.setProperty("sgs.net.port", "5");
    Config config = load("sgs.web.port=1\nsgs.net.port=3");
    assertThat(config.get(Settings.WEB_PORT)).contains(2);
    assertThat(config.get(Settings.NET_PORT)).isEqualTo(5);
  }

  @Test
  void variablesThatAreEmptyOrSomeoneElsesChangeNothing() throws IOException {
    variables.putAll(
        Map.of(
            "SGS_APP_AUTHENTICATORS", "",
            "SGS_WEB_PORT", "tcp://10.0.0.1:80",
            "SGS_DRONE_TOKEN", "x"));
    Config config = load("sgs.app.authenticators=password\nsgs.web.port=1");
    assertThat(config.get(Settings.AUTHENTICATORS)).hasSize(1);
    assertThat(config.get(Settings.WEB_PORT)).contains(1);
  }

  @Test
  void acceptorsAndIssuersCanBeNamedInVariables() throws IOException {
    Files.writeString(folder.resolve("secret"), "s");
    variables.putAll(
        Map.of(
            "SGS_ACCEPTOR_MY_CHAT_PORT", "7",
            "SGS_ACCEPTOR_OLD_BOTS_PORT", "8",
            "SGS_AUTH_JWT_SHOP_SECRET_FILE", "secret",
            "SGS_AUTH_JWT_SHOP_AUDIENCE_REQUIRED", "no",
            "SGS_AUTH_JWT_SHOP_JWKS_FILE", "keys"));
    Config config = load("sgs.acceptor.Old-Bots.port=6");
    assertThat(config.acceptors())
        .extracting(each -> each.name() + " " + each.address().getPort())
        .containsExactly("main 62964", "Old-Bots 8", "my_chat 7");
    Properties all = config.properties();
    SettingGroup issuers = Settings.JWT_ISSUERS;
    assertThat(issuers.names(all)).containsExactly("shop");
    assertThat(issuers.of("shop", Settings.JWT_SECRET).from(all)).contains("s");
    assertThat(issuers.of("shop", Settings.JWT_AUDIENCE_REQUIRED).from(all)).isFalse();
    assertThat(issuers.of("shop", Settings.JWT_KEYS_FILE).from(all))
        .contains(folder.resolve("keys"));
  }

  @Test
  void everySecretCanComeFromAFileAndIsNeverShown() throws IOException {
    Files.writeString(folder.resolve("secret"), " hunter2 ${SET}\r\n", UTF_16);
    for (Setting<?> secret : Settings.all().stream().filter(Setting::isSecret).toList()) {
      Config config = load(secret.key() + ".file=secret\nshop.key=hunter2");
      assertThat(config.properties()).containsEntry(secret.key(), " hunter2 ${SET}");
      assertThat(config.entries().toString()).doesNotContain("hunter2").contains("shop.key");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"sgs.auth.jwt.jwks.url", "sgs.auth.jwt.shop.jwks.url"})
  void aUrlIsShownWithoutItsPasswordAndQuery(String key) throws IOException {
    String url = "https://ann:hunter2@keys.invalid/jwks?key=hunter2";
    Config config = load(key + "=" + url);
    assertThat(config.properties()).containsEntry(key, url);
    assertThat(config.entries())
        .filteredOn(entry -> entry.key().equals(key))
        .extracting(Config.Entry::shownValue)
        .containsExactly("https://(hidden)@keys.invalid/jwks?(hidden)");
  }

  @Test
  void aSecretsFileThatIsNoUseStopsTheBoot() throws IOException {
    Files.writeString(folder.resolve("empty"), "\n");
    Files.writeString(folder.resolve("huge"), "x".repeat(65537));
    Map.of("hunter2", "does not exist", ".", "a folder", "empty", "is empty", "huge", "64 KiB")
        .forEach(
            (path, cause) ->
                assertThatThrownBy(() -> load("sgs.web.token.file=" + path))
                    .hasMessageContainingAll("line 3", cause)
                    .hasMessageNotContaining("hunter2"));
  }

  @Test
  void eachEntrySaysWhereItCameFrom() throws IOException {
    variables.put("SGS_WEB_PORT", "2");
    assertThat(load("sgs.app.root=${lower}").entries())
        .contains(
            new Config.Entry("sgs.web.port", "2", "Variable SGS_WEB_PORT"),
            new Config.Entry("sgs.net.port", "62964", "default"),
            new Config.Entry("sgs.web.token", "", "default"),
            new Config.Entry(
                "sgs.app.root",
                folder.resolve("x").toString(),
                folder.resolve("app.properties") + " line 3, with $lower"))
        .noneMatch(entry -> entry.key().equals("java.home"));
  }

  private Config load(String lines) throws IOException {
    String text = "sgs.app.name=Test\nsgs.app.listener=a.Game\n" + lines;
    Path file = Files.writeString(folder.resolve("app.properties"), text);
    return Config.load(file, overrides, new Environment(variables));
  }
}
