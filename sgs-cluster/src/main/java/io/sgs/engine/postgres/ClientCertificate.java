package io.sgs.engine.postgres;

import com.google.common.base.Ascii;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.sql.SQLException;
import java.util.Properties;
import javax.net.ssl.KeyManager;
import javax.net.ssl.X509KeyManager;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.CallbackHandler;
import javax.security.auth.callback.PasswordCallback;
import org.postgresql.PGProperty;
import org.postgresql.ssl.LazyKeyManager;
import org.postgresql.ssl.PEMKeyManager;
import org.postgresql.ssl.PKCS12KeyManager;
import org.postgresql.ssl.Pk8OrPemKeyManager;
import org.postgresql.util.ObjectFactory;

/** The certificate that a node shows the database, read by the driver's own key managers. */
final class ClientCertificate {
  private static final String FIX =
      "Check sslcert, sslkey and sslpassword in sgs.cluster.url. Only its owner may read the key, and a PEM key must begin with BEGIN PRIVATE KEY, as after: openssl pkey -in FILE -out PLAIN";

  private ClientCertificate() {}

  /** As in libpq, there is none if its file is missing, and one without a usable key is a fault. */
  static KeyManager[] keyManagers(Properties settings) throws SQLException {
    String key = PGProperty.SSL_KEY.getOrNull(settings);
    String certificate = PGProperty.SSL_CERT.getOrNull(settings);
    if (key == null) {
      return new KeyManager[0];
    }
    boolean isBundle = Ascii.toLowerCase(key).matches(".*\\.(p12|pfx)");
    String holder = isBundle ? key : certificate;
    if (holder == null || !Files.exists(Path.of(holder))) {
      return new KeyManager[0];
    }
    try {
      return new KeyManager[] {isBundle ? bundle(key, settings) : pair(holder, key, settings)};
    } catch (SQLException | CertificateException | ReflectiveOperationException unusable) {
      throw Faults.ofFile(
          "The client certificate %s, with the key %s, cannot be used. %s"
              .formatted(holder, key, FIX));
    }
  }

  private static X509KeyManager bundle(String file, Properties settings)
      throws SQLException, ReflectiveOperationException {
    var manager = new PKCS12KeyManager(file, passwords(settings));
    manager.getPrivateKey("user"); // A key manager keeps its fault until it is asked for it.
    manager.throwKeyManagerException();
    return manager;
  }

  private static X509KeyManager pair(String certificate, String key, Properties settings)
      throws SQLException, CertificateException, ReflectiveOperationException {
    String algorithm =
        Authorities.certificates(Path.of(certificate)).stream()
            .findFirst()
            .orElseThrow(CertificateException::new)
            .getPublicKey()
            .getAlgorithm();
    var manager =
        new Pk8OrPemKeyManager(
            key,
            new PEMKeyManager(key, certificate, algorithm),
            new LazyKeyManager(certificate, key, passwords(settings), false));
    manager.getPrivateKey("user");
    manager.throwKeyManagerException();
    return manager;
  }

  private static CallbackHandler passwords(Properties settings)
      throws SQLException, ReflectiveOperationException {
    String custom = PGProperty.SSL_PASSWORD_CALLBACK.getOrNull(settings);
    if (custom != null) {
      return ObjectFactory.instantiate(CallbackHandler.class, custom, settings, false, null);
    }
    return callbacks -> {
      for (Callback callback : callbacks) {
        ((PasswordCallback) callback)
            .setPassword(settings.getProperty("sslpassword", "").toCharArray());
      }
    };
  }
}
