package io.sgs.app;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * As {@link CallHandler}, for a library that answers a back end in JSON. If the game's {@link
 * AppListener} implements both, this one is asked first, in the same transaction.
 */
public interface JsonCallHandler {
  /**
   * Answers a call. If it throws, nothing changes, and the status is 500 unless the exception has
   * an {@link ErrorCode}.
   *
   * @param name the rest of the path, decoded
   * @param body read-only
   * @return JSON in UTF-8, or null if it does not know the name
   */
  @Nullable ByteBuffer handleJsonCall(String name, ByteBuffer body);
}
