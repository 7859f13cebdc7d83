package io.sgs.perf.server;

import io.sgs.perf.process.LoadFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Date;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.DERBitString;
import org.bouncycastle.asn1.DERSequence;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.asn1.x509.TBSCertificate;
import org.bouncycastle.asn1.x509.Time;
import org.bouncycastle.asn1.x509.V3TBSCertificateGenerator;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;

/**
 * A self-signed P-256 certificate for one trial's server.
 *
 * @param pem the certificate alone, for clients to trust
 */
public record ThrowawayCertificate(String pem, Path certificateFile, Path keyFile) {
  public static ThrowawayCertificate writeIn(Path folder) {
    try {
      var generator = KeyPairGenerator.getInstance("EC");
      generator.initialize(256);
      KeyPair keys = generator.generateKeyPair();
      String pem = pem("CERTIFICATE", selfSigned(keys));
      return new ThrowawayCertificate(
          pem,
          Files.writeString(folder.resolve("certificate.pem"), pem),
          Files.writeString(
              folder.resolve("key.pem"), pem("PRIVATE KEY", keys.getPrivate().getEncoded())));
    } catch (GeneralSecurityException | IOException e) {
      throw new LoadFailure("Cannot make a certificate in " + folder + ": " + e.getMessage(), e);
    }
  }

  private static byte[] selfSigned(KeyPair keys) throws GeneralSecurityException, IOException {
    var name = new X500Name("CN=sgs load");
    var algorithm = new AlgorithmIdentifier(X9ObjectIdentifiers.ecdsa_with_SHA256);
    var fields = new V3TBSCertificateGenerator();
    fields.setSerialNumber(new ASN1Integer(1));
    fields.setIssuer(name);
    fields.setSubject(name);
    fields.setStartDate(daysFromNow(-1));
    fields.setEndDate(daysFromNow(365));
    fields.setSignature(algorithm);
    fields.setSubjectPublicKeyInfo(SubjectPublicKeyInfo.getInstance(keys.getPublic().getEncoded()));
    TBSCertificate unsigned = fields.generateTBSCertificate();
    var signer = Signature.getInstance("SHA256withECDSA");
    signer.initSign(keys.getPrivate());
    signer.update(unsigned.getEncoded());
    return new DERSequence(
            new ASN1Encodable[] {unsigned, algorithm, new DERBitString(signer.sign())})
        .getEncoded();
  }

  private static Time daysFromNow(int days) {
    return new Time(Date.from(Instant.now().plus(Duration.ofDays(days))));
  }

  private static String pem(String label, byte[] der) {
    String text = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(der);
    return "-----BEGIN " + label + "-----\n" + text + "\n-----END " + label + "-----\n";
  }
}
