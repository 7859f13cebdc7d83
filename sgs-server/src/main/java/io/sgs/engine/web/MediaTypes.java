package io.sgs.engine.web;

import java.net.URLConnection;
import java.util.Locale;
import java.util.Objects;

/**
 * Chooses the content type of a file. Browsers insist on the right one for modules, styles and
 * WebAssembly.
 */
public final class MediaTypes {
  private MediaTypes() {}

  public static String of(String fileName) {
    String extension = fileName.substring(fileName.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
    return switch (extension) {
      // A page states its own encoding. Its scripts and styles follow that or their byte order
      // mark.
      case "html", "htm" -> "text/html";
      case "js", "mjs" -> "text/javascript";
      case "css" -> "text/css";
      case "txt", "md" -> "text/plain; charset=utf-8";
      case "json", "map" -> "application/json";
      case "webmanifest" -> "application/manifest+json";
      case "wasm" -> "application/wasm";
      case "gz" -> "application/gzip";
      case "svg" -> "image/svg+xml";
      case "ico" -> "image/x-icon";
      case "webp", "avif" -> "image/" + extension;
      case "woff", "woff2", "ttf", "otf" -> "font/" + extension;
      case "webm" -> "video/webm";
      case "glb" -> "model/gltf-binary";
      case "gltf" -> "model/gltf+json";
      default ->
          Objects.requireNonNullElse(
              URLConnection.guessContentTypeFromName("file." + extension), Responses.BYTES);
    };
  }
}
