package io.sgs.engine.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.InetAddresses;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.KeyType;
import com.nimbusds.jose.jwk.source.ImmutableSecret;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.proc.JWSKeySelector;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import com.nimbusds.jose.util.Resource;
import com.nimbusds.jose.util.ResourceRetriever;
import io.sgs.engine.config.Settings;
import io.sgs.engine.config.TextDecoder;
import java.io.IOException;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.ParseException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;

/** The keys that may have signed a token: a secret for HMAC, or a key set for RSA and ECDSA. */
final class SigningKeys {
  private static final int MIN_SECRET_BYTES = 32;
  private static final int MAX_KEY_SET_BYTES = 256 << 10;
  private static final int FETCH_TIMEOUT_MILLIS = 3_000;
  private static final long CACHE_MILLIS = Duration.ofMinutes(5).toMillis();
  private static final long REFETCH_MILLIS = Duration.ofSeconds(10).toMillis();
  private static final long OUTAGE_MILLIS = Duration.ofHours(1).toMillis();

  private SigningKeys() {}

  static JWSKeySelector<SecurityContext> from(Properties properties) {
    Optional<String> secret = Settings.JWT_SECRET.from(properties);
    Optional<String> url = Settings.JWT_KEYS_URL.from(properties);
    Optional<Path> file = Settings.JWT_KEYS_FILE.from(properties);
    if (Stream.of(secret, url, file).filter(Optional::isPresent).count() != 1) {
      throw new IllegalArgumentException(
          "Tokens need one source of keys. Set exactly one of %s, %s and %s."
              .formatted(Settings.JWT_SECRET, Settings.JWT_KEYS_URL, Settings.JWT_KEYS_FILE));
    }
    if (secret.isPresent()) {
      return ofSecret(secret.get().getBytes(UTF_8));
    }
    return url.isPresent() ? ofUrl(url.get()) : ofFile(file.orElseThrow());
  }

  private static JWSKeySelector<SecurityContext> ofSecret(byte[] secret) {
    if (secret.length < MIN_SECRET_BYTES) {
      throw new IllegalArgumentException(
          "%s is too short to be safe. Give at least %d bytes of random text."
              .formatted(Settings.JWT_SECRET, MIN_SECRET_BYTES));
    }
    return new JWSVerificationKeySelector<>(
        JWSAlgorithm.Family.HMAC_SHA, new ImmutableSecret<>(secret));
  }

  private static JWSKeySelector<SecurityContext> ofUrl(String text) {
    try {
      var uri = new URI(text);
      String host = uri.getHost();
      if (host != null
          && ("https".equalsIgnoreCase(uri.getScheme())
              || ("http".equalsIgnoreCase(uri.getScheme()) && isLoopback(host)))) {
        return ofKeySet(
            uri.toURL(),
            new DefaultResourceRetriever(
                FETCH_TIMEOUT_MILLIS, FETCH_TIMEOUT_MILLIS, MAX_KEY_SET_BYTES));
      }
    } catch (URISyntaxException | MalformedURLException e) {
      // Reported below, without the text: a URL can carry a secret.
    }
    throw new IllegalArgumentException(
        Settings.JWT_KEYS_URL + " is not a safe URL. Give an https one, or http on loopback.");
  }

  private static boolean isLoopback(String host) {
    return host.equalsIgnoreCase("localhost")
        || (InetAddresses.isUriInetAddress(host)
            && InetAddresses.forUriString(host).isLoopbackAddress());
  }

  private static JWSKeySelector<SecurityContext> ofFile(Path file) {
    try {
      if (JWKSet.parse(read(file)).getKeys().stream().anyMatch(SigningKeys::isUsable)) {
        return ofKeySet(file.toUri().toURL(), url -> new Resource(read(file), null));
      }
    } catch (IOException e) {
      throw new IllegalArgumentException(
          "%s names %s, which cannot be read. Give a readable file of at most %d KiB."
              .formatted(Settings.JWT_KEYS_FILE, file, MAX_KEY_SET_BYTES >> 10),
          e);
    } catch (ParseException e) {
      // Reported below, without the cause: the file can hold private keys.
    }
    throw new IllegalArgumentException(
        "%s names %s, which holds no RSA or EC key. Give a JSON Web Key Set: {\"keys\": [...]}."
            .formatted(Settings.JWT_KEYS_FILE, file));
  }

  private static boolean isUsable(JWK key) {
    return KeyType.RSA.equals(key.getKeyType()) || KeyType.EC.equals(key.getKeyType());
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

  private static JWSKeySelector<SecurityContext> ofKeySet(URL url, ResourceRetriever retriever) {
    var algorithms = new HashSet<JWSAlgorithm>(JWSAlgorithm.Family.RSA);
    algorithms.addAll(List.of(JWSAlgorithm.ES256, JWSAlgorithm.ES384, JWSAlgorithm.ES512));
    return new JWSVerificationKeySelector<>(
        algorithms,
        JWKSourceBuilder.<SecurityContext>create(url, retriever)
            .cache(CACHE_MILLIS, 3L * FETCH_TIMEOUT_MILLIS)
            // Refreshing ahead starts a thread, and an authenticator is never closed.
            .refreshAheadCache(false)
            .rateLimited(REFETCH_MILLIS)
            .outageTolerant(OUTAGE_MILLIS)
            .build());
  }
}
