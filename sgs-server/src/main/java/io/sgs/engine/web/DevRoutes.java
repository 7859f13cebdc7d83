package io.sgs.engine.web;

import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpMethod;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What {@code sgs dev} serves under /sgs/dev/. It sees only what {@link DevAccess} lets through.
 */
public interface DevRoutes {
  /**
   * Answers a request, on its event loop.
   *
   * @param name the rest of the path, which is empty for the front page
   * @throws HttpException to refuse it
   */
  FullHttpResponse serve(
      HttpMethod method, String name, Function<String, @Nullable String> parameters);

  /** Whether a game is behind the port. If none is, clients are told to try again. */
  boolean hasGame();
}
