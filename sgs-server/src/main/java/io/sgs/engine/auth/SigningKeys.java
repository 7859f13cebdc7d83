package io.sgs.engine.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableSet;
import com.google.common.net.InetAddresses;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.crypto.ECDSAVerifier;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.crypto.MACVerifier;
import com.nimbusds.jose.crypto.RSASSAVerifier;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKMatcher;
import com.nimbusds.jose.jwk.JWKSelector;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.OctetSequenceKey;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.source.JWKSource;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.jwk.source.RateLimitReachedException;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import com.nimbusds.jose.util.Resource;
import com.nimbusds.jose.util.ResourceRetriever;
import com.nimbusds.jwt.SignedJWT;
import io.sgs.engine.config.ConfigException;
import io.sgs.engine.config.Setting;
import io.sgs.engine.config.TextDecoder;
import io.sgs.engine.runtime.QueuedLogger;
import java.io.IOException;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.text.ParseException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Stream;
import org.slf4j.Logger;

/** One issuer's keys: a secret for HMAC, or a key set for RSA, ECDSA and EdDSA. */
final class SigningKeys {
  private static final Logger log = QueuedLogger.of(SigningKeys.class);
  private static final Set<JWSAlgorithm> KEY_SET_ALGORITHMS =
      ImmutableSet.<JWSAlgorithm>builder()
          .addAll(JWSAlgorithm.Family.RSA)
          .add(JWSAlgorithm.ES256, JWSAlgorithm.ES384, JWSAlgorithm.ES512)
          .addAll(JWSAlgorithm.Family.ED)
          .build();
  private static final int MIN_SECRET_BYTES = 32;
  private static final int MAX_KEY_SET_BYTES = 256 << 10;
  private static final int FETCH_TIMEOUT_MILLIS = 3_000;
  private static final long CACHE_MILLIS = Duration.ofMinutes(5).toMillis();
  private static final long REFETCH_MILLIS = Duration.ofSeconds(10).toMillis();
  private static final long OUTAGE_MILLIS = Duration.ofHours(1).toMillis();

  /** The setting that gave the keys. */
  private final Setting<?> origin;

  private final Set<JWSAlgorithm> algorithms;
  private final JWKSource<SecurityContext> source;

  private SigningKeys(
      Setting<?> origin, Set<JWSAlgorithm> algorithms, JWKSource<SecurityContext> source) {
    this.origin = origin;
    this.algorithms = algorithms;
    this.source = source;
  }

  static SigningKeys from(
      Properties properties,
      Setting<Optional<String>> secretSetting,
      Setting<Optional<String>> urlSetting,
      Setting<Optional<Path>> fileSetting) {
    Optional<String> secret = secretSetting.from(properties);
    Optional<String> url = urlSetting.from(properties);
    Optional<Path> file = fileSetting.from(properties);
    if (Stream.of(secret, url, file).filter(Optional::isPresent).count() != 1) {
      throw new ConfigException(
          "Tokens need one source of keys. Set exactly one of %s, %s and %s."
              .formatted(secretSetting, urlSetting, fileSetting));
    }
    if (secret.isPresent()) {
      return ofSecret(secretSetting, secret.get().getBytes(UTF_8));
    }
    return url.isPresent() ? ofUrl(urlSetting, url.get()) : ofFile(fileSetting, file.orElseThrow());
  }

  /** Throws unless one of these keys signed the token. */
  void verify(SignedJWT token) throws ExplainedLoginException {
    if (!algorithms.contains(token.getHeader().getAlgorithm())) {
      throw new ExplainedLoginException(
          "The token's algorithm (alg) is not among those that %s can check: %s."
              .formatted(origin, algorithms));
    }
    List<JWK> candidates = candidatesFor(token.getHeader());
    if (candidates.isEmpty()) {
      throw new ExplainedLoginException(
          "The issuer's key set has no key with the token's id (kid) and algorithm.");
    }
    if (candidates.stream().noneMatch(key -> isSignedBy(token, key))) {
      throw new ExplainedLoginException("The token's signature does not match its issuer's key.");
    }
  }

  @SuppressWarnings("UnusedException") // The causes can quote a URL, which can carry a secret.
  private List<JWK> candidatesFor(JWSHeader header) throws ExplainedLoginException {
    try {
      return source.get(new JWKSelector(JWKMatcher.forJWSHeader(header)), null);
    } catch (RateLimitReachedException e) {
      throw new ExplainedLoginException(
          "The token's key is not available until the key set is next loaded. Try again shortly.");
    } catch (KeySourceException e) {
      // Only a real fetch is logged, so the limit on fetches bounds the log too.
      log.warn(
          "Cannot load the keys that check tokens ({}). Check {}.",
          e.getCause() == null ? e.getMessage() : e.getCause().getClass().getSimpleName(),
          origin);
      throw new ExplainedLoginException(
          "The issuer's key set is not available. Try again shortly.");
    }
  }

  private static boolean isSignedBy(SignedJWT token, JWK key) {
    try {
      if (key instanceof OctetSequenceKey secret) {
        return token.verify(new MACVerifier(secret));
      }
      if (key instanceof RSAKey rsa) {
        return token.verify(new RSASSAVerifier(rsa));
      }
      if (key instanceof ECKey ec) {
        return token.verify(new ECDSAVerifier(ec));
      }
      return EdDsaVerifier.canUse(key) && EdDsaVerifier.verify(token, key.toOctetKeyPair());
    } catch (JOSEException | GeneralSecurityException wrongCurveOrLength) {
      return false;
    }
  }

  private static SigningKeys ofSecret(Setting<?> origin, byte[] secret) {
    if (secret.length < MIN_SECRET_BYTES) {
      throw new ConfigException(
          "%s is too short to be safe. Give at least %d bytes of random text."
              .formatted(origin, MIN_SECRET_BYTES));
    }
    // A secret has no id, so it is tried whatever the token's kid says.
    List<JWK> only = List.of(new OctetSequenceKey.Builder(secret).build());
    return new SigningKeys(
        origin,
        MACSigner.getCompatibleAlgorithms(secret.length * Byte.SIZE),
        (selector, context) -> only);
  }

  private static SigningKeys ofUrl(Setting<?> origin, String text) {
    try {
      var uri = new URI(text);
      String host = uri.getHost();
      if (host != null
          && ("https".equalsIgnoreCase(uri.getScheme())
              || ("http".equalsIgnoreCase(uri.getScheme()) && isLoopback(host)))) {
        return ofKeySet(
            origin,
            uri.toURL(),
            new DefaultResourceRetriever(
                FETCH_TIMEOUT_MILLIS, FETCH_TIMEOUT_MILLIS, MAX_KEY_SET_BYTES));
      }
    } catch (URISyntaxException | MalformedURLException e) {
      // The error below leaves out the text, because a URL can carry a secret.
    }
    throw new ConfigException(
        origin + " is not a safe URL. Give an https one, or http on loopback.");
  }

  private static boolean isLoopback(String host) {
    return host.equalsIgnoreCase("localhost")
        || (InetAddresses.isUriInetAddress(host)
            && InetAddresses.forUriString(host).isLoopbackAddress());
  }

  @SuppressWarnings("UnusedException") // A wrong setting is one line, with no stack.
  private static SigningKeys ofFile(Setting<?> origin, Path file) {
    try {
      if (JWKSet.parse(read(file)).getKeys().stream().anyMatch(SigningKeys::isUsable)) {
        return ofKeySet(origin, file.toUri().toURL(), url -> new Resource(read(file), null));
      }
    } catch (IOException e) {
      throw new ConfigException(
          "%s names %s, which cannot be read. Give a readable file of at most %d KiB."
              .formatted(origin, file, MAX_KEY_SET_BYTES >> 10));
    } catch (ParseException e) {
      // The error below leaves out the cause, because the file can hold private keys.
    }
    throw new ConfigException(
        "%s names %s, which holds no RSA, EC or EdDSA key. Give a JSON Web Key Set: {\"keys\": [...]}."
            .formatted(origin, file));
  }

  private static boolean isUsable(JWK key) {
    return key instanceof RSAKey || key instanceof ECKey || EdDsaVerifier.canUse(key);
  }

  private static String read(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_KEY_SET_BYTES + 1);
      if (bytes.length > MAX_KEY_SET_BYTES) {
        throw new IOException(file + " is over " + MAX_KEY_SET_BYTES + " bytes.");
      }
      return TextDecoder.decode(bytes);
    }
  }

  private static SigningKeys ofKeySet(Setting<?> origin, URL url, ResourceRetriever retriever) {
    return new SigningKeys(
        origin,
        KEY_SET_ALGORITHMS,
        JWKSourceBuilder.<SecurityContext>create(url, retriever)
            .cache(CACHE_MILLIS, 3L * FETCH_TIMEOUT_MILLIS)
            // Refreshing ahead starts a thread, and an authenticator is never closed.
            .refreshAheadCache(false)
            .rateLimited(REFETCH_MILLIS)
            .outageTolerant(OUTAGE_MILLIS)
            .build());
  }
}
