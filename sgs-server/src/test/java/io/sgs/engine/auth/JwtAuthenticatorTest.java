package io.sgs.engine.auth;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.JWSSigner;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.PlainObject;
import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.OctetKeyPair;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jose.util.Base64URL;
import com.sun.net.httpserver.HttpServer;
import io.sgs.auth.NamePasswordCredentials;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicInteger;
import javax.security.auth.login.LoginException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JwtAuthenticatorTest {
  private static final String SECRET = "a secret of at least thirty-two bytes";

  private final Shown shown = new Shown();
  private final List<String> tokens = new ArrayList<>();
  private final AtomicInteger fetches = new AtomicInteger();
  private volatile String served;
  private HttpServer keyServer;
  private JwtAuthenticator authenticator = configured("secret", SECRET);

  @AfterEach
  void noSecretOrTokenWasShown() {
    shown.close();
    if (keyServer != null) {
      keyServer.stop(0);
    }
    assertThat(shown.text()).doesNotContain(SECRET, "hunter2");
    for (String token : tokens) {
      for (String part : token.split("\\.", -1)) {
        assertThat(part.length() > 8 && shown.text().contains(part)).isFalse();
      }
    }
  }

  @Test
  void theNameComesFromTheToken() throws Exception {
    assertThat(logIn(signed(claims()))).isEqualTo("ada");
    assertThat(logIn(signed(claims("aud", List.of("other", "game"))))).isEqualTo("ada");

    authenticator = configured("secret", SECRET, "name.claim", "nick");
    assertThat(logIn(signed(claims("nick", "Countess")))).isEqualTo("Countess");
    assertRefused(signed(claims()), "nick claim");
    assertRefused(signed(claims("nick", " ")), "nick claim");
  }

  @Test
  void expiryIsRequiredAndChecked() throws Exception {
    long now = Instant.now().getEpochSecond();
    Map<String, Object> endless = claims();
    endless.remove("exp");

    assertThat(logIn(signed(claims("exp", now - 1)))).isEqualTo("ada");
    assertRefused(signed(claims("exp", now - 31)), "expired");
    assertRefused(signed(claims("nbf", now + 600)), "not valid yet");
    assertRefused(signed(endless), "no expiry");
    assertRefused(signed(claims("exp", null)), "no expiry");
  }

  @Test
  void issuerAndAudienceAreRequiredAndChecked() throws Exception {
    assertRefused(signed(claims("iss", "other")), "issuer (iss) is not one");
    assertRefused(signed(claims("iss", null)), "no issuer");
    assertRefused(signed(claims("aud", "other")), "not in sgs.auth.jwt.audience");
    assertRefused(signed(claims("aud", null)), "no audience");
    assertRefused(signed(claims("aud", List.of())), "no audience");
  }

  @Test
  void anyListedAudienceMatchesAndSoDoesTheWholeText() throws Exception {
    authenticator = configured("secret", SECRET, "audience", "web, phone,");

    for (String audience : List.of("web", "phone", "web, phone,")) {
      assertThat(logIn(signed(claims("aud", audience)))).isEqualTo("ada");
    }
    assertRefused(signed(claims("aud", "")), "audience (aud) is not in");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "game"})
  void aSettingAdmitsTokensWithNoAudienceButNotThoseForAnother(String audience) throws Exception {
    authenticator =
        configured("secret", SECRET, "audience", audience, "audience.required", "false");
    Map<String, Object> forAnyone = claims();
    forAnyone.remove("aud");

    assertThat(logIn(signed(forAnyone))).isEqualTo("ada");
    assertRefused(signed(claims("aud", "other")), "audience (aud) is not in");
    assertRefused(signed(claims("aud", 7)), "wrong type");
    assertRefused(signed(claims("aud", List.of(7))), "wrong type");
  }

  @Test
  void aSecretIsTriedWhateverTheKeyId() throws Exception {
    assertThat(logIn(signed(claims(), JWSAlgorithm.HS256, "any", new MACSigner(SECRET))))
        .isEqualTo("ada");
  }

  @Test
  void aHeaderMayNameAnAccessTokenButNoOtherKindOrExtension() throws Exception {
    for (String type : List.of("JWT", "at+jwt", "application/at+jwt", "application/AT+JWT")) {
      assertThat(logIn(withHeader("typ", type))).isEqualTo("ada");
    }
    assertRefused(withHeader("typ", "logout+jwt"), "type (typ)");
    assertRefused(withHeader("crit", List.of("novel")), "extension (crit)");
  }

  @Test
  void eachIssuerHasItsOwnKeysAndPlayers() throws Exception {
    var shopsKey = new MACSigner("another secret of thirty-two bytes");
    authenticator =
        configured(
            "secret",
            SECRET,
            "shop.secret",
            shopsKey.getSecretString(),
            "shop.issuer",
            "https://shop.test",
            "shop.audience",
            "game");
    Map<String, Object> fromShop = claims("iss", "https://shop.test");

    assertThat(logIn(signed(claims()))).isEqualTo("ada");
    assertThat(logIn(signed(fromShop, JWSAlgorithm.HS256, null, shopsKey))).isEqualTo("shop:ada");
    assertThat(logIn(signed(claims("sub", "urn:ada")))).isEqualTo("urn:ada");
    assertRefused(signed(claims("sub", "shop:ada")), "another issuer's players");
    assertRefused(signed(fromShop), "signature");
    assertRefused(signed(claims(), JWSAlgorithm.HS256, null, shopsKey), "signature");
  }

  @Test
  void namedIssuersNeedNoUnnamedOne() throws Exception {
    authenticator =
        configured(
            "issuer",
            "",
            "audience",
            "",
            "a.secret",
            SECRET,
            "a.issuer",
            "studio",
            "a.audience",
            "game",
            "a.name.claim",
            "nick");

    assertThat(logIn(signed(claims("nick", "b:ada")))).isEqualTo("a:b:ada");
  }

  @ParameterizedTest
  @CsvSource({"Ed25519, 32, EdDSA", "Ed25519, 32, Ed25519", "Ed448, 57, EdDSA"})
  void edwardsKeysVerify(String curve, int keyBytes, String algorithm, @TempDir Path folder)
      throws Exception {
    KeyPair pair = KeyPairGenerator.getInstance(curve).generateKeyPair();
    byte[] encoded = pair.getPublic().getEncoded();
    Base64URL x =
        Base64URL.encode(Arrays.copyOfRange(encoded, encoded.length - keyBytes, encoded.length));
    JWK key = new OctetKeyPair.Builder(Curve.parse(curve), x).keyID("ed").build();
    Path file = Files.writeString(folder.resolve("keys.json"), keySet(key));
    authenticator = configured("jwks.file", file.toString());
    String input = signingInput(Map.of("alg", algorithm, "kid", "ed"), claims());
    Signature signer = Signature.getInstance(curve);
    signer.initSign(pair.getPrivate());
    signer.update(input.getBytes(UTF_8));
    String signature = "." + Base64URL.encode(signer.sign());

    assertThat(logIn(input + signature)).isEqualTo("ada");
    assertRefused(input + ".e30", "signature");
    assertRefused(
        signingInput(Map.of("alg", algorithm, "kid", "ed"), claims("sub", "eve")) + signature,
        "signature");
    assertRefused(
        signingInput(Map.of("alg", algorithm, "kid", "gone"), claims()) + signature, "id (kid)");
  }

  @Test
  void unsignedForgedAndMalformedTokensAreRefused() throws Exception {
    String good = signed(claims());
    assertRefused(new PlainObject(new Payload(claims())).serialize(), "not signed");
    assertRefused(
        signed(claims(), JWSAlgorithm.HS256, null, new MACSigner(SECRET + "!")), "signature");
    assertRefused(withHeader("alg", "HS512"), "sgs.auth.jwt.secret can check: [HS256]");
    assertRefused(signedBy(ecKey("e")), "algorithm (alg)");
    assertRefused(
        Base64URL.encode("{\"alg\":\"dir\",\"enc\":\"A128GCM\"}") + "..e30.e30.e30", "encrypted");
    for (String token :
        List.of(
            good.substring(0, good.lastIndexOf('.') + 1),
            Base64URL.encode("null") + ".e30.e30",
            Base64URL.encode("{\"a\":" + "[".repeat(9000)) + ".e30.e30",
            "hunter2",
            "")) {
      assertRefused(token, "not a well-formed");
    }
    assertRefused(signed(claims("padding", "x".repeat(20_000))), "over 16384");
  }

  @Test
  void aKeyFileAdmitsOnlyItsKeysOwnAlgorithms(@TempDir Path folder) throws Exception {
    RSAKey rsa = new RSAKeyGenerator(2048).keyID("r").generate();
    ECKey ec = ecKey("e");
    Path file = Files.writeString(folder.resolve("keys.json"), keySet(rsa, ec), UTF_16);
    authenticator = configured("jwks.file", file.toString());

    assertThat(logIn(signed(claims(), JWSAlgorithm.RS256, "r", new RSASSASigner(rsa))))
        .isEqualTo("ada");
    assertThat(logIn(signedBy(ec))).isEqualTo("ada");
    assertRefused(signedBy(ecKey("e")), "signature");
    var publicKeyAsSecret = new MACSigner(rsa.toPublicKey().getEncoded());
    assertRefused(signed(claims(), JWSAlgorithm.HS256, "r", publicKeyAsSecret), "algorithm (alg)");
  }

  @Test
  void fetchedKeysAreCachedAndFollowARotation() throws Exception {
    ECKey first = ecKey("1");
    ECKey second = ecKey("2");
    serveKeys(keySet(first));

    assertThat(logIn(signedBy(first))).isEqualTo("ada");
    assertThat(logIn(signedBy(first))).isEqualTo("ada");
    assertThat(fetches).hasValue(1);

    served = keySet(second);
    assertThat(logIn(signedBy(second))).isEqualTo("ada");
    for (int i = 0; i < 20; i++) {
      assertRefused(signedBy(ecKey("unknown" + i)), "key");
    }
    assertThat(fetches).hasValueLessThan(5);
    assertThat(logIn(signedBy(second))).isEqualTo("ada");
  }

  @Test
  void anOversizedKeySetIsRefused() throws Exception {
    ECKey key = ecKey("1");
    serveKeys(keySet(key) + " ".repeat(256 << 10));

    assertRefused(signedBy(key), "not available");
    assertThat(shown.text()).contains("Cannot load the keys", "sgs.auth.jwt.jwks.url");
  }

  @Test
  void aSilentKeyServerTimesOut() throws Exception {
    try (var silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      authenticator = configured("jwks.url", "http://localhost:" + silent.getLocalPort());

      assertRefused(signedBy(ecKey("1")), "not available");
      assertThat(shown.text()).contains("SocketTimeoutException");
    }
  }

  @Test
  void aBadSettingIsNamedInOneLine(@TempDir Path folder) throws IOException {
    Path junk = Files.writeString(folder.resolve("junk"), "hunter2");

    assertMisconfigured("exactly one of sgs.auth.jwt.secret");
    assertMisconfigured("exactly one of", "secret", SECRET, "jwks.file", "keys.json");
    assertMisconfigured("sgs.auth.jwt.secret is too short", "secret", "hunter2");
    assertMisconfigured("sgs.auth.jwt.issuer is not set", "secret", SECRET, "issuer", "");
    assertMisconfigured("sgs.auth.jwt.audience is not set", "secret", SECRET, "audience", "");
    assertMisconfigured("sgs.auth.jwt.b.issuer is not set", "secret", SECRET, "b.secret", SECRET);
    assertMisconfigured(
        "sgs.auth.jwt.issuer and sgs.auth.jwt.b.issuer are the same",
        "secret",
        SECRET,
        "b.secret",
        SECRET,
        "b.issuer",
        "studio",
        "b.audience",
        "game");
    assertMisconfigured("sgs.auth.jwt.clock.skew", "secret", SECRET, "clock.skew", "soon");
    assertMisconfigured("Give an https one", "jwks.url", "http://keys.invalid/?key=hunter2");
    assertMisconfigured("Give an https one", "jwks.url", "hunter2 and more");
    assertMisconfigured("cannot be read", "jwks.file", folder.resolve("absent").toString());
    assertMisconfigured("holds no RSA, EC or EdDSA key", "jwks.file", junk.toString());
  }

  private void assertMisconfigured(String message, String... settings) {
    Throwable thrown = catchThrowable(() -> configured(settings));
    shown.add(thrown);
    assertThat(thrown)
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(message)
        .hasMessageNotContaining("\n");
  }

  private void assertRefused(String token, String reason) {
    Throwable thrown = catchThrowable(() -> logIn(token));
    shown.add(thrown);
    assertThat(thrown).isInstanceOf(LoginException.class).hasMessageContaining(reason);
  }

  private String logIn(String token) throws LoginException {
    tokens.add(token);
    return authenticator
        .authenticateIdentity(new NamePasswordCredentials("typed", token.toCharArray()))
        .getName();
  }

  private void serveKeys(String keys) throws IOException {
    served = keys;
    keyServer = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    keyServer.createContext(
        "/",
        exchange -> {
          try (exchange) {
            fetches.incrementAndGet();
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(served.getBytes(UTF_8));
          }
        });
    keyServer.start();
    authenticator = configured("jwks.url", "http://localhost:" + keyServer.getAddress().getPort());
  }

  private static JwtAuthenticator configured(String... keysAndValues) {
    var settings = new Properties();
    settings.setProperty("sgs.auth.jwt.issuer", "studio");
    settings.setProperty("sgs.auth.jwt.audience", "game");
    for (int i = 0; i < keysAndValues.length; i += 2) {
      settings.setProperty("sgs.auth.jwt." + keysAndValues[i], keysAndValues[i + 1]);
    }
    return new JwtAuthenticator(settings);
  }

  private static Map<String, Object> claims() {
    long inAnHour = Instant.now().getEpochSecond() + 3600;
    return new HashMap<>(Map.of("iss", "studio", "aud", "game", "sub", "ada", "exp", inAnHour));
  }

  private static Map<String, Object> claims(String name, Object value) {
    Map<String, Object> claims = claims();
    claims.put(name, value);
    return claims;
  }

  private static ECKey ecKey(String id) throws JOSEException {
    return new ECKeyGenerator(Curve.P_256).keyID(id).generate();
  }

  private static String keySet(JWK... keys) {
    return new JWKSet(List.of(keys)).toString();
  }

  private static String signingInput(Map<String, Object> header, Map<String, Object> claims) {
    return new Payload(header).toBase64URL() + "." + new Payload(claims).toBase64URL();
  }

  private static String withHeader(String name, Object value) {
    var header = new HashMap<String, Object>(Map.of("alg", "HS256"));
    header.put(name, value);
    String input = signingInput(header, claims());
    HashCode mac = Hashing.hmacSha256(SECRET.getBytes(UTF_8)).hashString(input, UTF_8);
    return input + "." + Base64URL.encode(mac.asBytes());
  }

  private static String signedBy(ECKey key) throws JOSEException {
    return signed(claims(), JWSAlgorithm.ES256, key.getKeyID(), new ECDSASigner(key));
  }

  private static String signed(Map<String, Object> claims) throws JOSEException {
    return signed(claims, JWSAlgorithm.HS256, null, new MACSigner(SECRET));
  }

  private static String signed(
      Map<String, Object> claims, JWSAlgorithm algorithm, String keyId, JWSSigner signer)
      throws JOSEException {
    var token =
        new JWSObject(new JWSHeader.Builder(algorithm).keyID(keyId).build(), new Payload(claims));
    token.sign(signer);
    return token.serialize();
  }
}
