package io.sgs.engine.web;

import io.netty.handler.codec.http.HttpHeaders;
import io.netty.util.NetUtil;
import io.sgs.engine.config.AddressRange;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The HTTP proxies that may name a request's client. Each proxy adds its own peer to the right of
 * the header, and the client can write anything to the left of that. So the header is read from the
 * right, and only as far as the first address that is not a listed proxy's.
 *
 * @param header "x-forwarded-for", or "forwarded" for RFC 7239
 */
public record TrustedProxies(List<AddressRange> ranges, String header) {
  static final TrustedProxies NONE = new TrustedProxies(List.of(), "x-forwarded-for");

  private static final Pattern FOR = Pattern.compile("(?i)for=\"?([^\"]*)\"?");
  private static final Pattern WITH_PORT = Pattern.compile("(\\[[^]]*]|[\\d.]+):[^:]*");

  public boolean contains(@Nullable InetSocketAddress peer) {
    return peer != null
        && !peer.isUnresolved()
        && ranges.stream().anyMatch(range -> range.contains(peer.getAddress()));
  }

  /**
   * Returns the address of a request's client. A proxy that names no address, as in "unknown",
   * counts as the client itself.
   */
  InetSocketAddress clientOf(InetSocketAddress peer, HttpHeaders headers) {
    InetSocketAddress client = peer;
    for (String entry : splitFromRight(String.join(",", headers.getAll(header)), ',')) {
      InetAddress named = contains(client) ? addressIn(entry) : null;
      if (named == null) {
        break;
      }
      client = new InetSocketAddress(named, 0);
    }
    return client;
  }

  private @Nullable InetAddress addressIn(String entry) {
    String node = header.equals("forwarded") ? forParameter(entry) : entry;
    Matcher withPort = WITH_PORT.matcher(node);
    return NetUtil.createInetAddressFromIpAddressString(
        withPort.matches() ? withPort.group(1) : node);
  }

  private static String forParameter(String entry) {
    return splitFromRight(entry, ';').stream()
        .map(FOR::matcher)
        .filter(Matcher::matches)
        .map(parameter -> parameter.group(1))
        .findFirst()
        .orElse("");
  }

  /**
   * Returns the parts that are not empty, the last first. A separator inside quotes is text. If the
   * scan went from the left, a quote that the client left open would swallow what the proxy added.
   */
  private static List<String> splitFromRight(String text, char separator) {
    List<String> parts = new ArrayList<>();
    boolean quoted = false;
    int end = text.length();
    for (int at = end - 1; at >= -1; at--) {
      if (at < 0 || (!quoted && text.charAt(at) == separator)) {
        parts.add(text.substring(at + 1, end).strip());
        end = at;
      } else if (text.charAt(at) == '"' && !(quoted && text.startsWith("\\", at - 1))) {
        quoted = !quoted;
      }
    }
    parts.removeIf(String::isEmpty);
    return parts;
  }
}
