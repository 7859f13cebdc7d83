package io.sgs.engine.postgres;

import com.google.common.base.Splitter;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CRL;
import java.security.cert.CertStore;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.CollectionCertStoreParameters;
import java.security.cert.PKIXBuilderParameters;
import java.security.cert.TrustAnchor;
import java.security.cert.X509Certificate;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ssl.CertPathTrustManagerParameters;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;

/** The authorities that may vouch for the database, less what they have revoked. */
final class Authorities {
  private static final String ROOT_FIX =
      "Set sslrootcert in sgs.cluster.url to the PEM file of the authority that signed the server's certificate, or to system for a public one.";
  private static final String CRL_FIX =
      "Set sslcrl in sgs.cluster.url to a PEM file of revocation lists, or sslcrldir to a folder of them that openssl rehash has prepared.";

  /** How {@code openssl rehash} names a folder's certificates, and its revocation lists. */
  private static final String HASHED_CERTIFICATE = "\\p{XDigit}{8}\\.\\d+";

  private static final String HASHED_CRL = "\\p{XDigit}{8}\\.r\\d+";

  private interface Parser<T> {
    Collection<? extends T> parse(InputStream in) throws GeneralSecurityException;
  }

  private Authorities() {}

  static TrustManager[] trustManagers(Properties settings)
      throws GeneralSecurityException, SQLException {
    String root = settings.getProperty(TlsSettings.ROOT);
    List<X509Certificate> authorities =
        root.equals(TlsSettings.SYSTEM) ? ofTheSystem(settings) : certificates(Path.of(root));
    // Java checks neither the dates nor the revocation of an anchor, and OpenSSL checks both.
    Set<TrustAnchor> anchors =
        authorities.stream()
            .filter(each -> isInDate(each) && !hasIssuerAmong(each, authorities))
            .map(each -> new TrustAnchor(each, null))
            .collect(Collectors.toSet());
    if (anchors.isEmpty()) {
      throw Faults.ofFile(root + " has no authority whose certificate is in date. " + ROOT_FIX);
    }
    List<Object> known = new ArrayList<>(authorities);
    var parameters = new PKIXBuilderParameters(anchors, null);
    parameters.setRevocationEnabled(
        settings.containsKey(TlsSettings.CRL) || settings.containsKey(TlsSettings.CRL_FOLDER));
    known.addAll(revocations(settings));
    parameters.addCertStore(
        CertStore.getInstance("Collection", new CollectionCertStoreParameters(known)));
    var factory = TrustManagerFactory.getInstance("PKIX");
    factory.init(new CertPathTrustManagerParameters(parameters));
    return factory.getTrustManagers();
  }

  /** Java's authorities stand in for whichever of OpenSSL's two default places is not replaced. */
  private static List<X509Certificate> ofTheSystem(Properties settings)
      throws GeneralSecurityException, SQLException {
    String file = settings.getProperty(TlsSettings.SYSTEM_FILE);
    String folders = settings.getProperty(TlsSettings.SYSTEM_FOLDERS);
    List<X509Certificate> found = new ArrayList<>();
    if (file == null || folders == null) {
      var java = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      java.init((KeyStore) null);
      found.addAll(List.of(((X509TrustManager) java.getTrustManagers()[0]).getAcceptedIssuers()));
    }
    if (file != null && Files.isRegularFile(Path.of(file))) {
      found.addAll(certificates(Path.of(file)));
    }
    if (folders != null) {
      for (String folder : Splitter.on(File.pathSeparator).omitEmptyStrings().split(folders)) {
        if (Files.isDirectory(Path.of(folder))) {
          for (Path each : list(Path.of(folder), HASHED_CERTIFICATE, ROOT_FIX)) {
            found.addAll(certificates(each));
          }
        }
      }
    }
    return found;
  }

  static List<X509Certificate> certificates(Path file) throws CertificateException, SQLException {
    return read(file, CertificateFactory.getInstance("X.509")::generateCertificates, ROOT_FIX)
        .stream()
        .map(X509Certificate.class::cast)
        .toList();
  }

  private static List<CRL> revocations(Properties settings)
      throws CertificateException, SQLException {
    List<Path> files = new ArrayList<>();
    if (settings.containsKey(TlsSettings.CRL)) {
      files.add(Path.of(settings.getProperty(TlsSettings.CRL)));
    }
    if (settings.containsKey(TlsSettings.CRL_FOLDER)) {
      files.addAll(
          list(Path.of(settings.getProperty(TlsSettings.CRL_FOLDER)), HASHED_CRL, CRL_FIX));
    }
    List<CRL> lists = new ArrayList<>();
    for (Path file : files) {
      lists.addAll(read(file, CertificateFactory.getInstance("X.509")::generateCRLs, CRL_FIX));
    }
    return lists;
  }

  private static boolean isInDate(X509Certificate certificate) {
    try {
      certificate.checkValidity();
      return true;
    } catch (CertificateException outOfDate) {
      return false;
    }
  }

  /** Whether it is an intermediate, through which the chain goes on to another of them. */
  private static boolean hasIssuerAmong(X509Certificate certificate, List<X509Certificate> all) {
    var issuer = certificate.getIssuerX500Principal();
    return !issuer.equals(certificate.getSubjectX500Principal())
        && all.stream().anyMatch(other -> other.getSubjectX500Principal().equals(issuer));
  }

  private static <T> List<T> read(Path file, Parser<T> parser, String fix) throws SQLException {
    try (InputStream in = Files.newInputStream(file)) {
      return List.copyOf(parser.parse(in));
    } catch (IOException unreadable) {
      throw Faults.ofFile("%s is missing, or this user may not read it. %s".formatted(file, fix));
    } catch (GeneralSecurityException malformed) {
      throw Faults.ofFile("%s is damaged, or a file of another kind. %s".formatted(file, fix));
    }
  }

  private static List<Path> list(Path folder, String pattern, String fix) throws SQLException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(file -> file.getFileName().toString().matches(pattern) && Files.exists(file))
          .toList();
    } catch (IOException unreadable) {
      throw Faults.ofFile("%s is no folder that this user may read. %s".formatted(folder, fix));
    }
  }
}
