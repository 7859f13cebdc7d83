package io.sgs.perf.server;

import io.sgs.engine.net.Certificates.Identity;
import io.sgs.engine.webtransport.SelfSigned;
import io.sgs.perf.process.LoadFailure;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Instant;

/**
 * A self-signed P-256 certificate for one trial's server.
 *
 * @param pem the certificate alone, for clients to trust
 * @param file holds the certificate and its key
 */
public record ThrowawayCertificate(String pem, Path file) {
  public static ThrowawayCertificate writeIn(Path folder, String host) {
    try {
      Path file = folder.resolve("certificate.pem");
      Identity identity = SelfSigned.make(Instant.now(), InetAddress.getByName(host));
      return new ThrowawayCertificate(SelfSigned.write(identity, file), file);
    } catch (IOException e) {
      throw new LoadFailure("Cannot make a certificate in " + folder + ": " + e.getMessage(), e);
    }
  }
}
