package io.sgs.engine.web;

import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Serves one folder. A file is served only if its real path, with every link followed, lies inside
 * the folder's and has no hidden part. The disk is touched on threads of its own, and each
 * connection has at most one task with them.
 */
final class StaticFiles implements AutoCloseable {
  private static final int THREADS = 2;
  private static final int MAX_QUEUED = 4096;
  private static final Pattern RANGE =
      Pattern.compile("bytes=(\\d{1,18})-(\\d{0,18})|bytes=-(\\d{1,18})");

  private final Path folder;
  private final List<Map.Entry<String, String>> extraHeaders;
  private final boolean inDevelopment;
  private final ThreadPoolExecutor disk =
      new ThreadPoolExecutor(
          THREADS,
          THREADS,
          0,
          TimeUnit.SECONDS,
          new LinkedBlockingQueue<>(),
          new DefaultThreadFactory("sgs-files", true),
          new ThreadPoolExecutor.DiscardPolicy());

  StaticFiles(Path folder, List<Map.Entry<String, String>> extraHeaders, boolean inDevelopment) {
    this.extraHeaders = extraHeaders;
    this.inDevelopment = inDevelopment;
    this.folder = folder;
  }

  void serve(WebRequest request) {
    request.require(HttpMethod.GET, HttpMethod.HEAD);
    if (disk.getQueue().size() >= MAX_QUEUED) {
      throw new HttpException(
          HttpResponseStatus.SERVICE_UNAVAILABLE,
          "Too many requests wait for the disk. Try again later.");
    }
    disk.execute(
        () -> {
          try {
            answer(request);
          } catch (HttpException refusal) {
            request.answer(refusal.response());
          } catch (IOException | InvalidPathException unreachable) {
            request.answer(HttpException.notFound().response());
          } catch (RuntimeException bug) {
            // The connection must be closed here, because it has no deadline while it waits for an
            // answer.
            HttpConnection connection = request.connection;
            connection.onLoop(
                () -> GracefulClose.fail(connection.channel, connection.context, bug));
          }
        });
  }

  private void answer(WebRequest request) throws IOException {
    if (!request.rawPath().startsWith("/")) {
      throw HttpException.notFound();
    }
    String path = request.path.endsWith("/") ? request.path + "index.html" : request.path;
    Path file = find(path);
    BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
    if (attributes.isDirectory() && !request.path.endsWith("/")) {
      request.answer(redirectIntoFolder(request));
      return;
    }
    if (!attributes.isRegularFile() || !Files.isReadable(file)) {
      throw HttpException.notFound();
    }
    if (inDevelopment
        && MediaTypes.of(path).equals("text/html")
        && attributes.size() <= DevAccess.MAX_PAGE_BYTES
        && DevAccess.isLocal(request)) {
      sendWithScript(request, path, file);
      return;
    }
    Compression named = Compression.namedBy(path);
    if (named != null) {
      String inner = path.substring(0, path.length() - named.suffix.length());
      send(request, inner, new Stored(file, attributes, named));
    } else {
      send(request, path, smallest(request, path, new Stored(file, attributes, null)));
    }
  }

  private void sendWithScript(WebRequest request, String path, Path file) throws IOException {
    byte[] page = DevAccess.withScript(Files.readAllBytes(file));
    FullHttpResponse response = Responses.of(HttpResponseStatus.OK, MediaTypes.of(path), page);
    describe(response, path, "", extraHeaders).remove(HttpHeaderNames.ETAG);
    request.answer(response);
  }

  private record Stored(
      Path file, BasicFileAttributes attributes, @Nullable Compression compression) {
    /** Some compressors copy a file's time without its fraction of a second. */
    long modifiedSeconds() {
      return attributes.lastModifiedTime().to(TimeUnit.SECONDS);
    }

    String tag() {
      return "\"%x-%x%s\""
          .formatted(
              attributes.lastModifiedTime().to(TimeUnit.MICROSECONDS),
              attributes.size(),
              compression == null ? "" : "-" + compression.coding);
    }
  }

  /** Returns a compressed sibling that the client accepts and that is up to date, or the file. */
  private Stored smallest(WebRequest request, String path, Stored plain) {
    // A client cannot unpack a piece from the middle of a compressed file.
    if (request.header(HttpHeaderNames.RANGE) != null) {
      return plain;
    }
    for (Compression compression : Compression.values()) {
      Stored sibling = compression.isAcceptedBy(request) ? sibling(path, compression) : null;
      if (sibling != null && sibling.modifiedSeconds() >= plain.modifiedSeconds()) {
        return sibling;
      }
    }
    return plain;
  }

  private @Nullable Stored sibling(String path, Compression compression) {
    try {
      Path file = find(path + compression.suffix);
      var attributes = Files.readAttributes(file, BasicFileAttributes.class);
      return attributes.isRegularFile() && Files.isReadable(file)
          ? new Stored(file, attributes, compression)
          : null;
    } catch (IOException | HttpException absent) {
      return null;
    }
  }

  /** Sends a stored file, with the content type that {@code path} implies. */
  private void send(WebRequest request, String path, Stored stored) {
    long size = stored.attributes.size();
    String tag = stored.tag();
    boolean cached = isCached(request, tag);
    HttpResponse head =
        cached
            ? Responses.empty(HttpResponseStatus.NOT_MODIFIED)
            : new DefaultHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.OK);
    HttpHeaders headers =
        describe(head, path, tag, extraHeaders)
            .add(HttpHeaderNames.VARY, HttpHeaderNames.ACCEPT_ENCODING);
    if (cached) {
      request.answer((FullHttpResponse) head);
      return;
    }
    headers.set(HttpHeaderNames.ACCEPT_RANGES, HttpHeaderValues.BYTES);
    if (stored.compression != null) {
      headers.set(HttpHeaderNames.CONTENT_ENCODING, stored.compression.coding);
    }
    Span span = range(request, tag, size);
    if (span == null) {
      span = new Span(0, size);
    } else {
      head.setStatus(HttpResponseStatus.PARTIAL_CONTENT);
      headers.set(
          HttpHeaderNames.CONTENT_RANGE, "bytes %s-%s/%s".formatted(span.from, span.to - 1, size));
    }
    HttpUtil.setContentLength(head, span.to - span.from);
    new Download(
            request,
            stored.file,
            stored.attributes,
            span.from,
            request.is(HttpMethod.HEAD) ? span.from : span.to,
            disk)
        .start(head);
  }

  private Path find(String path) throws IOException {
    // The folder is resolved for each request, so that a deploy may swap a link to it.
    Path root = folder.toRealPath();
    Path file = root;
    for (String name : path.substring(1).split("/", -1)) {
      if (name.isEmpty() || isHidden(name) || name.contains("\\") || name.contains(":")) {
        throw HttpException.notFound();
      }
      file = file.resolve(name);
    }
    Path real = file.toRealPath();
    if (!real.startsWith(root)) {
      throw HttpException.notFound();
    }
    for (Path name : root.relativize(real)) {
      if (isHidden(name.toString())) {
        throw HttpException.notFound();
      }
    }
    return real;
  }

  private static boolean isHidden(String name) {
    return name.startsWith(".") && !name.equals(".well-known");
  }

  /**
   * The redirect is relative, so that it works under a proxy's prefix and cannot name another site.
   */
  private static FullHttpResponse redirectIntoFolder(WebRequest request) {
    String name = request.rawPath().substring(request.rawPath().lastIndexOf('/'));
    String query = request.rawQuery().isEmpty() ? "" : "?" + request.rawQuery();
    FullHttpResponse redirect = Responses.empty(HttpResponseStatus.MOVED_PERMANENTLY);
    redirect
        .headers()
        .set(HttpHeaderNames.LOCATION, ("." + name + "/" + query).replaceAll("[^!-~]", "%3F"));
    return redirect;
  }

  private record Span(long from, long to) {}

  /**
   * Returns the requested range, or null for the whole file. Only a single range is honoured, which
   * is enough for audio and video.
   */
  private static @Nullable Span range(WebRequest request, String tag, long size) {
    Matcher range = RANGE.matcher(Objects.toString(request.header(HttpHeaderNames.RANGE), ""));
    if (!range.matches()
        || !Objects.toString(request.header(HttpHeaderNames.IF_RANGE), tag).equals(tag)) {
      return null;
    }
    boolean suffix = range.group(3) != null;
    long from =
        suffix
            ? Math.max(0, size - Long.parseLong(range.group(3)))
            : Long.parseLong(range.group(1));
    long to =
        suffix || range.group(2).isEmpty()
            ? size
            : Math.min(size, Long.parseLong(range.group(2)) + 1);
    if (from >= to) {
      throw new HttpException(
              HttpResponseStatus.REQUESTED_RANGE_NOT_SATISFIABLE,
              "The file has no bytes in that range.")
          .with(HttpHeaderNames.CONTENT_RANGE, "bytes */" + size);
    }
    return new Span(from, to);
  }

  static boolean isCached(WebRequest request, String tag) {
    return Objects.toString(request.header(HttpHeaderNames.IF_NONE_MATCH), "").contains(tag);
  }

  /**
   * Sets a file's headers. Browsers keep the file but revalidate it each time, so that a deploy
   * shows at once. An extra header replaces the server's own header of that name.
   */
  static HttpHeaders describe(
      HttpResponse response,
      String path,
      String tag,
      List<Map.Entry<String, String>> extraHeaders) {
    HttpHeaders headers =
        response
            .headers()
            .set(HttpHeaderNames.CONTENT_TYPE, MediaTypes.of(path))
            .set(HttpHeaderNames.ETAG, tag)
            .set(HttpHeaderNames.CACHE_CONTROL, HttpHeaderValues.NO_CACHE);
    extraHeaders.forEach(extra -> headers.remove(extra.getKey()));
    extraHeaders.forEach(extra -> headers.add(extra.getKey(), extra.getValue()));
    return headers;
  }

  @Override
  public void close() {
    disk.shutdown();
  }
}
