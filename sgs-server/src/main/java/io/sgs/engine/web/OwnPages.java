package io.sgs.engine.web;

import com.google.common.net.InetAddresses;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Tells a server's own pages from other sites', which could reach a private port through the
 * browser of someone on this machine. Three headers give them away: Origin, Sec-Fetch-Site for
 * requests that have no origin, and Host for a site that has pointed its own name at this machine.
 */
public final class OwnPages {
  private OwnPages() {}

  /** Another site may link to a front page, since it cannot read what the link opens. */
  public static boolean isFromAnotherSite(HttpHeaders headers, boolean asksForFrontPage) {
    String origin = headers.get(HttpHeaderNames.ORIGIN);
    if (origin != null
        && !Origins.isOwn(origin.toLowerCase(Locale.ROOT), headers.get(HttpHeaderNames.HOST))) {
      return true;
    }
    String site = headers.get("sec-fetch-site", "none");
    boolean isLink = asksForFrontPage && "document".equals(headers.get("sec-fetch-dest"));
    return !site.equals("none") && !site.equals("same-origin") && !isLink;
  }

  /**
   * Whether the Host header is a name that no other site can own. A request without that header is
   * not a browser's.
   */
  public static boolean isOwnName(@Nullable String host) {
    if (host == null) {
      return true;
    }
    String name = host.replaceFirst(":\\d*$", "");
    return name.equalsIgnoreCase("localhost") || InetAddresses.isUriInetAddress(name);
  }
}
