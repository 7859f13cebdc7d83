package io.sgs.engine.web;

import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.DefaultLastHttpContent;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.LastHttpContent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.concurrent.Executor;

/**
 * Sends part of a file, reading each piece only when the client has taken the last. The file is
 * open only during a read, so a slow client holds one piece and no descriptor.
 */
final class Download {
  private static final int PIECE_BYTES = 64 << 10;

  private final WebRequest request;
  private final HttpConnection connection;
  private final Path file;
  private final BasicFileAttributes attributes;
  private final long end;
  private final Executor disk;

  // The disk's threads and the event loop take turns with the position, and never use it at once.
  private long position;

  Download(
      WebRequest request,
      Path file,
      BasicFileAttributes attributes,
      long from,
      long end,
      Executor disk) {
    this.request = request;
    this.connection = request.connection;
    this.file = file;
    this.attributes = attributes;
    this.position = from;
    this.end = end;
    this.disk = disk;
  }

  void start(HttpResponse head) {
    connection.onLoop(
        () -> connection.write(connection.withHeaders(request, head), 0, this::readSoon));
  }

  private void readSoon() {
    if (position == end) {
      connection.write(LastHttpContent.EMPTY_LAST_CONTENT, 0, connection::answered);
    } else {
      disk.execute(this::readPiece);
    }
  }

  private void readPiece() {
    byte[] piece = new byte[(int) Math.min(PIECE_BYTES, end - position)];
    try (var in = new java.io.RandomAccessFile(file.toFile(), "r")) {
      in.seek(position);
      in.readFully(piece);
      if (in.length() != attributes.size()
          || !Files.getLastModifiedTime(file).equals(attributes.lastModifiedTime())) {
        throw new IOException("The file has changed.");
      }
    } catch (IOException changed) {
      // The response is cut short, so that the client cannot mistake it for the file.
      connection.abort();
      return;
    }
    position += piece.length;
    var content = new DefaultHttpContent(Unpooled.wrappedBuffer(piece));
    Runnable next = position == end ? connection::answered : this::readSoon;
    var part = position == end ? new DefaultLastHttpContent(content.content()) : content;
    connection.onLoop(() -> connection.write(part, piece.length, next));
  }
}
