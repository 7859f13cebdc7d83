package io.sgs.engine.webtransport;

import com.google.common.hash.Hashing;
import io.sgs.engine.net.Certificates.Identity;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.interfaces.ECPublicKey;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Date;
import java.util.List;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.DERBitString;
import org.bouncycastle.asn1.DEROctetString;
import org.bouncycastle.asn1.DERSequence;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.ExtensionsGenerator;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.asn1.x509.TBSCertificate;
import org.bouncycastle.asn1.x509.Time;
import org.bouncycastle.asn1.x509.V3TBSCertificateGenerator;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;
import org.jspecify.annotations.Nullable;

/** Makes certificates for this machine that a browser accepts by their hash. */
public final class SelfSigned {
  /** A browser refuses to pin a certificate that is valid for longer. */
  static final Duration LONGEST_PINNED = Duration.ofDays(14);

  private static final Duration LIFETIME = Duration.ofDays(12);
  private static final Duration CLOCK_SKEW = Duration.ofDays(1);
  private static final int KEY_BITS = 256;

  private SelfSigned() {}

  /** Makes a P-256 certificate that names {@code localhost}, 127.0.0.1 and {@code address}. */
  public static Identity make(Instant now, InetAddress address) {
    try {
      var generator = KeyPairGenerator.getInstance("EC");
      generator.initialize(KEY_BITS);
      KeyPair keys = generator.generateKeyPair();
      var certificate =
          (X509Certificate)
              CertificateFactory.getInstance("X.509")
                  .generateCertificate(new ByteArrayInputStream(sign(keys, now, address)));
      return new Identity(List.of(certificate), keys.getPrivate());
    } catch (GeneralSecurityException | IOException e) {
      throw new IllegalStateException("Cannot make a certificate: " + e.getMessage(), e);
    }
  }

  /** Writes a certificate and its key to one file, and returns the certificate alone, as PEM. */
  public static String write(Identity identity, Path file) throws IOException {
    String certificate = pem("CERTIFICATE", encode(identity.chain().get(0)));
    Files.writeString(file, certificate + pem("PRIVATE KEY", identity.key().getEncoded()));
    return certificate;
  }

  /** Returns the hash to pin, in base64, or null if a browser must check the issuer instead. */
  static @Nullable String pinOf(X509Certificate certificate) {
    Duration validity =
        Duration.between(
            certificate.getNotBefore().toInstant(), certificate.getNotAfter().toInstant());
    boolean pinned =
        certificate.getPublicKey() instanceof ECPublicKey
            && validity.compareTo(LONGEST_PINNED) <= 0
            && certificate.getIssuerX500Principal().equals(certificate.getSubjectX500Principal());
    return pinned
        ? Base64.getEncoder()
            .encodeToString(Hashing.sha256().hashBytes(encode(certificate)).asBytes())
        : null;
  }

  private static byte[] sign(KeyPair keys, Instant now, InetAddress address)
      throws GeneralSecurityException, IOException {
    var name = new X500Name("CN=SGS development");
    var algorithm = new AlgorithmIdentifier(X9ObjectIdentifiers.ecdsa_with_SHA256);
    var extensions = new ExtensionsGenerator();
    GeneralName[] hosts = {
      new GeneralName(GeneralName.dNSName, "localhost"),
      new GeneralName(GeneralName.iPAddress, "127.0.0.1"),
      new GeneralName(GeneralName.iPAddress, new DEROctetString(address.getAddress()))
    };
    extensions.addExtension(Extension.subjectAlternativeName, false, new GeneralNames(hosts));
    var fields = new V3TBSCertificateGenerator();
    fields.setSerialNumber(new ASN1Integer(now.toEpochMilli()));
    fields.setIssuer(name);
    fields.setSubject(name);
    fields.setStartDate(new Time(Date.from(now.minus(CLOCK_SKEW))));
    fields.setEndDate(new Time(Date.from(now.plus(LIFETIME))));
    fields.setSignature(algorithm);
    fields.setSubjectPublicKeyInfo(SubjectPublicKeyInfo.getInstance(keys.getPublic().getEncoded()));
    fields.setExtensions(extensions.generate());
    TBSCertificate unsigned = fields.generateTBSCertificate();
    var signer = Signature.getInstance("SHA256withECDSA");
    signer.initSign(keys.getPrivate());
    signer.update(unsigned.getEncoded());
    return new DERSequence(
            new ASN1Encodable[] {unsigned, algorithm, new DERBitString(signer.sign())})
        .getEncoded();
  }

  private static byte[] encode(X509Certificate certificate) {
    try {
      return certificate.getEncoded();
    } catch (CertificateException impossible) {
      throw new IllegalStateException("A certificate that was parsed has no bytes.", impossible);
    }
  }

  private static String pem(String label, byte[] der) {
    String text = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(der);
    return "-----BEGIN " + label + "-----\n" + text + "\n-----END " + label + "-----\n";
  }
}
