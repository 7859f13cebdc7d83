package io.sgs.wire;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Answers a back end's calls in JSON, for the records layer. A records game leaves one among the
 * server's locals as it starts. The engine asks it before the game's own {@code CallHandler}, in
 * the same transaction.
 */
public interface JsonCallHandler {
  /**
   * Answers a call. If this throws, nothing changes, and the status is 500 unless the exception has
   * an {@code ErrorCode}.
   *
   * @param name the rest of the path, decoded
   * @param body read-only
   * @return JSON in UTF-8, or null if the name is unknown
   */
  @Nullable ByteBuffer handleJsonCall(String name, ByteBuffer body);
}
