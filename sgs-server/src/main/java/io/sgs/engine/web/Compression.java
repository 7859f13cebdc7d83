package io.sgs.engine.web;

import com.google.common.base.Splitter;
import io.netty.handler.codec.http.HttpHeaderNames;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The ways in which a static file may be stored compressed, the smallest first. */
enum Compression {
  BROTLI("br", ".br"),
  GZIP("gzip", ".gz");

  /**
   * Matches the files that a page names with their suffix and expects unpacked, as a Unity build
   * does. Any other file, such as x.tar.gz, is a download or is unpacked by the page, and must
   * arrive as stored.
   */
  private static final Pattern UNPACKED_BY_BROWSER =
      Pattern.compile("\\.(m?js|css|wasm|data|symbols\\.json)\\.(br|gz)\\z");

  /** The value of Content-Encoding. */
  final String coding;

  final String suffix;
  private final Pattern accepted;

  Compression(String coding, String suffix) {
    this.coding = coding;
    this.suffix = suffix;
    accepted = Pattern.compile("(?i)" + coding + "(\\s*;\\s*q=(1(\\.0*)?|0\\.0*[1-9]\\d{0,2}))?");
  }

  /** Returns the compression that the browser must undo for a file of this name, if any. */
  static @Nullable Compression namedBy(String path) {
    String name = path.toLowerCase(Locale.ROOT);
    if (!UNPACKED_BY_BROWSER.matcher(name).find()) {
      return null;
    }
    return name.endsWith(BROTLI.suffix) ? BROTLI : GZIP;
  }

  /** Whether Accept-Encoding names this compression, with a weight above zero. */
  boolean isAcceptedBy(WebRequest request) {
    return request.head.headers().getAll(HttpHeaderNames.ACCEPT_ENCODING).stream()
        .flatMap(Splitter.on(',').trimResults()::splitToStream)
        .anyMatch(accepted.asMatchPredicate());
  }
}
