package io.sgs.perf.server;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How to start a server.
 *
 * @param release null for this build
 * @param baselineGame the class of a baseline's rules, a {@link Colyseus.Game}, or {@link
 *     #NO_BASELINE}
 * @param app the user's properties file, if it is their game
 * @param properties settings, which win over that file
 */
public record ServerSpec(
    ServerKind kind,
    @Nullable Release release,
    String baselineGame,
    @Nullable Path app,
    Map<String, String> properties,
    List<String> jvmOptions) {
  /** An SGS server ignores its baseline's game, but release 0.1.0 needs a name that it knows. */
  public static final String NO_BASELINE = "ECHO";

  /** The same server, presenting this certificate. */
  public ServerSpec with(ThrowawayCertificate certificate) {
    var all = new LinkedHashMap<>(properties);
    all.put("sgs.tls.certificate", certificate.file().toString());
    all.put("sgs.tls.key", certificate.file().toString());
    return new ServerSpec(kind, release, baselineGame, app, all, jvmOptions);
  }

  public ServerSpec onPort(int port) {
    return with("sgs.net.port", Integer.toString(port));
  }

  ServerSpec with(String key, String value) {
    var changed = new LinkedHashMap<>(properties);
    changed.put(key, value);
    return new ServerSpec(kind, release, baselineGame, app, changed, jvmOptions);
  }
}
