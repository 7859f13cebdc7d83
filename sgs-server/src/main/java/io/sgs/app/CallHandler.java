package io.sgs.app;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Answers the game's back end, such as a shop or a web site. The game's {@link AppListener}
 * implements it, and gets each {@code POST /sgs/call/NAME} that carries {@code sgs.web.token}.
 */
public interface CallHandler {
  /**
   * Runs as one transaction. The answer is sent once that is durable. If it throws, nothing changes
   * and the status is 500, unless the exception has an {@link ErrorCode}.
   *
   * @param name the rest of the path, decoded
   * @param body read-only
   * @return the answer's body, or null for status 404
   * @throws IllegalArgumentException for status 400, with its message as the answer
   */
  @Nullable ByteBuffer handleCall(String name, ByteBuffer body);
}
