package io.sgs.engine.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.InetAddresses;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.sgs.engine.web.BearerToken;
import io.sgs.engine.web.HttpException;
import io.sgs.engine.web.Origins;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Decides which requests the admin port answers. Other sites could reach it through an operator's
 * browser, so their pages are recognized by three headers: Origin, Sec-Fetch-Site for requests that
 * have no origin, and Host for a site that has pointed its own name at this machine.
 */
final class AccessControl {
  private static final String BASIC = "Basic ";

  private final byte[] token;
  private final boolean loopback;

  AccessControl(String token, boolean loopback) {
    this.token = token.getBytes(UTF_8);
    this.loopback = loopback;
  }

  static boolean isHealth(String path) {
    return path.equals("/health") || path.equals("/ready");
  }

  /** Throws an {@link HttpException} unless the request may go on. */
  void admit(AdminRequest request) {
    if (isFromAnotherSite(request)) {
      throw new HttpException(
          HttpResponseStatus.FORBIDDEN, "Other sites' pages may not use the admin port.");
    }
    if (hasToken(request.headers().get(HttpHeaderNames.AUTHORIZATION))) {
      return;
    }
    if (loopback && !isOwnName(request.headers().get(HttpHeaderNames.HOST))) {
      throw new HttpException(
          HttpResponseStatus.FORBIDDEN,
          "Call the admin port 'localhost' or by its address. Any other name needs the token.");
    }
    boolean open =
        loopback
            ? !request.isAction() && !Routes.PRIVATE_READS.contains(request.path())
            : isHealth(request.path());
    if (!open) {
      // Basic authentication makes a browser prompt, which is the only way to give a token before
      // the page loads.
      throw new HttpException(
              HttpResponseStatus.UNAUTHORIZED,
              "This needs the token: sgs.admin.token, or else the file admin.token in sgs.app.root. Send it as Authorization: Bearer.")
          .with(
              HttpHeaderNames.WWW_AUTHENTICATE,
              request.path().equals("/") ? "Basic realm=\"The password is the token\"" : "Bearer");
    }
  }

  private static boolean isFromAnotherSite(AdminRequest request) {
    HttpHeaders headers = request.headers();
    String origin = headers.get(HttpHeaderNames.ORIGIN);
    if (origin != null
        && !Origins.isOwn(origin.toLowerCase(Locale.ROOT), headers.get(HttpHeaderNames.HOST))) {
      return true;
    }
    String site = headers.get("sec-fetch-site", "none");
    boolean linkToConsole =
        request.path().equals("/") && "document".equals(headers.get("sec-fetch-dest"));
    return !site.equals("none") && !site.equals("same-origin") && !linkToConsole;
  }

  /**
   * Whether the Host header is a name that no other site can own. A request without that header is
   * not a browser's.
   */
  private static boolean isOwnName(@Nullable String host) {
    if (host == null) {
      return true;
    }
    String name = host.replaceFirst(":\\d*$", "");
    return name.equalsIgnoreCase("localhost") || InetAddresses.isUriInetAddress(name);
  }

  private boolean hasToken(@Nullable String authorization) {
    if (authorization == null || !authorization.regionMatches(true, 0, BASIC, 0, BASIC.length())) {
      return BearerToken.matches(token, authorization);
    }
    try {
      String pair =
          new String(
              Base64.getDecoder().decode(authorization.substring(BASIC.length()).strip()), UTF_8);
      return MessageDigest.isEqual(
          pair.substring(pair.indexOf(':') + 1).strip().getBytes(UTF_8), token);
    } catch (IllegalArgumentException notBase64) {
      return false;
    }
  }
}
