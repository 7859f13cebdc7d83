package io.sgs.launcher;

import java.io.IOException;
import java.nio.LongBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;

/**
 * A sparse array of longs, zero at first, in a mapped temporary file. What must be noted for each
 * object of a world thus takes no heap.
 */
final class MappedLongArray implements AutoCloseable {
  private static final int CHUNK_LONGS = 1 << 17;

  private final FileChannel file;
  private final Map<Long, LongBuffer> chunks = new HashMap<>();

  MappedLongArray() throws IOException {
    file =
        FileChannel.open(
            Files.createTempFile("sgs-check", null),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE);
  }

  long get(long index) {
    LongBuffer chunk = chunks.get(index / CHUNK_LONGS);
    return chunk == null ? 0 : chunk.get((int) (index % CHUNK_LONGS));
  }

  void set(long index, long value) throws IOException {
    LongBuffer chunk = chunks.get(index / CHUNK_LONGS);
    if (chunk == null) {
      long bytes = (long) CHUNK_LONGS * Long.BYTES;
      chunk = file.map(FileChannel.MapMode.READ_WRITE, chunks.size() * bytes, bytes).asLongBuffer();
      chunks.put(index / CHUNK_LONGS, chunk);
    }
    chunk.put((int) (index % CHUNK_LONGS), value);
  }

  /** Treats the array as a set of bits. A negative index is never in it. */
  boolean hasBit(long index) {
    return index >= 0 && (get(index / Long.SIZE) & (1L << index)) != 0;
  }

  void setBit(long index) throws IOException {
    set(index / Long.SIZE, get(index / Long.SIZE) | (1L << index));
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
