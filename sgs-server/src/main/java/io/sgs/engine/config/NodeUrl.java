package io.sgs.engine.config;

import com.google.common.net.HostAndPort;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where clients reach one port of a node from outside. Clients are not told the scheme, since each
 * keeps its own transport.
 *
 * @param path begins and ends with a slash for the web port, and is empty for any other
 */
public record NodeUrl(String scheme, String host, int port, String path) {
  private static final int MAX_LENGTH = 400;
  private static final Pattern URL = Pattern.compile("(?i)(https?|wss?|tcp|tls)://([^/]*)(.*)");
  private static final Pattern SEGMENTS = Pattern.compile("(/(?!\\.\\.?(/|$))[\\w.~-]+)*");

  /**
   * Reads what an operator or {@link #toString} wrote.
   *
   * @throws IllegalArgumentException with a sentence that names the fault
   */
  public static NodeUrl parse(String text) {
    checkLength(text);
    check(!text.contains("?") && !text.contains("#"), "Leave the query or the fragment out.");
    Matcher parts = URL.matcher(text);
    check(parts.matches(), "A URL begins with https://, http://, wss://, ws://, tcp:// or tls://.");
    check(!parts.group(2).contains("@"), "Leave the user and the password out.");
    String scheme = parts.group(1).toLowerCase(Locale.ROOT);
    String path = parts.group(3).replaceFirst("/$", "");
    boolean web = !scheme.equals("tcp") && !scheme.equals("tls");
    check(
        web || path.isEmpty(),
        "Only the web port can have a path. Give this one a port of its own.");
    check(
        SEGMENTS.matcher(path).matches(),
        "A path is names of ASCII letters, digits and . _ ~ - between single slashes.");
    check(!path.endsWith("/sgs/ws"), "Leave /sgs/ws out, since clients add the route to the path.");
    HostAndPort authority = authority(parts.group(2));
    check(web || authority.hasPort(), "A " + scheme + ":// URL needs a port.");
    int port =
        authority.getPortOrDefault(scheme.equals("https") || scheme.equals("wss") ? 443 : 80);
    var url = new NodeUrl(scheme, authority.getHost(), port, web ? path + "/" : "");
    checkLength(url.toString()); // The other nodes read this form, which may be the longer.
    return url;
  }

  private static void checkLength(String url) {
    check(
        url.length() <= MAX_LENGTH,
        "A URL may have at most " + MAX_LENGTH + " characters, its port and last slash included.");
  }

  private static HostAndPort authority(String text) {
    try {
      HostAndPort given = HostAndPort.fromString(text).requireBracketsForIPv6();
      check(given.getPortOrDefault(1) > 0, "There is no port 0.");
      String host = ClientHost.parse(given.getHost());
      return given.hasPort()
          ? HostAndPort.fromParts(host, given.getPort())
          : HostAndPort.fromHost(host);
    } catch (IllegalArgumentException malformed) {
      throw new IllegalArgumentException(
          "\"%s\" is not a host that a client can reach, with perhaps a port from 1 to 65535."
              .formatted(text),
          malformed);
    }
  }

  private static void check(boolean holds, String fault) {
    if (!holds) {
      throw new IllegalArgumentException(fault);
    }
  }

  boolean isWeb() {
    return !path.isEmpty();
  }

  /** Whether a client that knows only the host and the port would miss the node. */
  public boolean needsPath() {
    return path.length() > 1;
  }

  @Override
  public String toString() {
    return scheme + "://" + HostAndPort.fromParts(host, port) + path;
  }
}
