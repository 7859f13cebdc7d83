package io.sgs.engine.web;

import io.sgs.testsupport.Nginx;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;

/** Runs nginx with the configuration that docs/reference/web.md prints. */
final class DocumentedProxy {
  private DocumentedProxy() {}

  /** Leaves the certificate in {@code folder}, as cert.pem. */
  static Nginx start(Path folder, int webPort, UnaryOperator<String> edit) throws Exception {
    String page = Files.readString(Path.of("../docs/reference/web.md"));
    String printed = page.split("```nginx\n", -1)[1].split("```", -1)[0];
    Nginx.writeCertificate(folder);
    return Nginx.start(
        folder,
        port ->
            edit.apply(printed)
                .replace("127.0.0.1:8080", "127.0.0.1:" + webPort)
                .replace("listen 443", "listen 127.0.0.1:" + port));
  }
}
