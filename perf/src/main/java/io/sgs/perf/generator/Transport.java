package io.sgs.perf.generator;

import io.netty.channel.EventLoop;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A way to reach a server. */
public interface Transport {
  /**
   * Starts to connect. The link calls {@link Client#linkOpened}, {@link Client#linkRead} and {@link
   * Client#linkClosed} on {@code loop}, and never from inside this method or one of its own.
   */
  Link connect(Client client, EventLoop loop);

  /** Replaces the nodes that new links go to. */
  default void aimAt(List<Integer> ports) {
    throw new UnsupportedOperationException("This transport keeps to its first nodes.");
  }

  /** Null unless the server has routes for a back end, and we have their token. */
  default @Nullable BackEnd newBackEnd(EventLoop loop) {
    return null;
  }
}
