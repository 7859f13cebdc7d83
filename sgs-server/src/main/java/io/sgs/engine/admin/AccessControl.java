package io.sgs.engine.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.sgs.engine.web.BearerToken;
import io.sgs.engine.web.HttpException;
import io.sgs.engine.web.OwnPages;
import java.security.MessageDigest;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** Decides which requests the admin port answers. */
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
    if (OwnPages.isFromAnotherSite(request.headers(), request.path().equals("/"))) {
      throw new HttpException(
          HttpResponseStatus.FORBIDDEN, "Other sites' pages may not use the admin port.");
    }
    if (hasToken(request.headers().get(HttpHeaderNames.AUTHORIZATION))) {
      return;
    }
    if (loopback && !OwnPages.isOwnName(request.headers().get(HttpHeaderNames.HOST))) {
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
