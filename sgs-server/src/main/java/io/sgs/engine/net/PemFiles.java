package io.sgs.engine.net;

import io.sgs.engine.config.TextDecoder;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.bouncycastle.asn1.ASN1Primitive;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.util.encoders.DecoderException;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemReader;

/** The text of a certificate file and of its key file, which may be the same one. */
record PemFiles(Path chainFile, String chainText, Path keyFile, String keyText) {
  private static final int MAX_BYTES = 1 << 20;
  private static final Pattern CUT_IN_A_FIRST_LINE =
      Pattern.compile("(?s).*\\n-(?!----END)[^\\n]*");

  static PemFiles read(Path chainFile, Path keyFile) throws BadPemException {
    return new PemFiles(
        chainFile, text(chainFile, "sgs.tls.certificate"), keyFile, text(keyFile, "sgs.tls.key"));
  }

  private static String text(Path file, String setting) throws BadPemException {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw new BadPemException(
            "%s is over 1 MiB. Set %s to a PEM file.".formatted(file, setting));
      }
      return TextDecoder.decode(bytes).lines().map(String::strip).collect(Collectors.joining("\n"));
    } catch (NoSuchFileException missing) {
      throw new BadPemException("%s does not exist. Check %s.".formatted(file, setting));
    } catch (AccessDeniedException denied) {
      throw new BadPemException(
          "%s cannot be read. Give the server's user permission to.".formatted(file));
    } catch (IOException failure) {
      throw new BadPemException(
          "%s cannot be read (%s). Check %s.".formatted(file, failure.getMessage(), setting));
    }
  }

  /** Returns the certificates in the file, of which there is at least one. */
  List<X509Certificate> chain() throws BadPemException {
    var chain = new ArrayList<X509Certificate>();
    try {
      var factory = CertificateFactory.getInstance("X.509");
      for (PemObject block : blocks(chainFile, chainText)) {
        if (block.getType().equals("CERTIFICATE")) {
          chain.add(
              (X509Certificate)
                  factory.generateCertificate(new ByteArrayInputStream(block.getContent())));
        }
      }
    } catch (CertificateException damaged) {
      throw damaged(chainFile);
    }
    if (chain.isEmpty()) {
      throw new BadPemException(
          "%s holds no certificate. Set sgs.tls.certificate to a PEM file with a BEGIN CERTIFICATE line."
              .formatted(chainFile));
    }
    return chain;
  }

  PrivateKey keyOf(X509Certificate certificate) throws BadPemException {
    PemObject block = keyBlock();
    String algorithm = certificate.getPublicKey().getAlgorithm();
    try {
      PrivateKey key =
          KeyFactory.getInstance(algorithm)
              .generatePrivate(new PKCS8EncodedKeySpec(pkcs8(block, certificate)));
      var signature =
          Signature.getInstance(
              switch (algorithm) {
                case "RSA" -> "SHA256withRSA";
                case "EC" -> "SHA256withECDSA";
                default -> algorithm;
              });
      signature.initSign(key);
      signature.update(certificate.getSignature());
      byte[] proof = signature.sign();
      signature.initVerify(certificate.getPublicKey());
      signature.update(certificate.getSignature());
      if (signature.verify(proof)) {
        return key;
      }
    } catch (java.security.NoSuchAlgorithmException unknown) {
      throw new BadPemException(
          "The certificate in %s has a %s key. Use RSA or EC.".formatted(chainFile, algorithm));
    } catch (GeneralSecurityException | IOException | IllegalArgumentException ofAnotherKind) {
      // A key of another kind is reported below, as a key that does not match.
    }
    throw new BadPemException(
        "The key in %s does not belong to the first certificate in %s. Use a matching pair, with the server's own certificate first."
            .formatted(keyFile, chainFile));
  }

  private PemObject keyBlock() throws BadPemException {
    for (PemObject block : blocks(keyFile, keyText)) {
      if (!block.getType().endsWith("PRIVATE KEY")) {
        continue;
      }
      if (block.getType().startsWith("ENCRYPTED") || !block.getHeaders().isEmpty()) {
        throw new BadPemException(
            "The key in %s is encrypted. Write a plain copy with: openssl pkey -in FILE -out PLAIN"
                .formatted(keyFile));
      }
      return block;
    }
    throw new BadPemException(
        "%s holds no private key. Set sgs.tls.key to a PEM file with a BEGIN PRIVATE KEY line."
            .formatted(keyFile));
  }

  /** PKCS#1 and SEC 1 keys lack only the wrapper that names their algorithm and curve. */
  private static byte[] pkcs8(PemObject block, X509Certificate certificate) throws IOException {
    if (block.getType().equals("PRIVATE KEY")) {
      return block.getContent();
    }
    var algorithm =
        SubjectPublicKeyInfo.getInstance(certificate.getPublicKey().getEncoded()).getAlgorithm();
    return new PrivateKeyInfo(algorithm, ASN1Primitive.fromByteArray(block.getContent()))
        .getEncoded();
  }

  private static List<PemObject> blocks(Path file, String text) throws BadPemException {
    if (CUT_IN_A_FIRST_LINE.matcher(text).matches()) {
      throw damaged(file);
    }
    var blocks = new ArrayList<PemObject>();
    try (var reader = new PemReader(new StringReader(text))) {
      for (PemObject block; (block = reader.readPemObject()) != null; ) {
        blocks.add(block);
      }
    } catch (IOException | DecoderException failure) {
      throw damaged(file);
    }
    return blocks;
  }

  private static BadPemException damaged(Path file) {
    return new BadPemException("%s is cut short or damaged. Write it again.".formatted(file));
  }

  /** Keeps the key out of any log. */
  @Override
  public String toString() {
    return chainFile + " and " + keyFile;
  }
}
