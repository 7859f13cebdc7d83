package io.sgs.perf.generator;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.FullHttpResponse;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;

/**
 * Sends to players through the web port's route for a back end. Requests on different connections
 * may overtake each other, so each player has one in flight. Shard thread only.
 */
public final class BackEnd {
  private final HttpPool pool;
  private final String authorization;

  /** The head of each queue is in flight. */
  private final Map<String, Queue<Delivery>> byPlayer = new HashMap<>();

  BackEnd(HttpPool pool, String token) {
    this.pool = pool;
    this.authorization = "Authorization: Bearer " + token + "\r\n";
  }

  /** Takes {@code message}. Any answer but "delivered" is a fault of {@code sender}'s. */
  public void deliver(Client sender, String player, ByteBuf message) {
    sender.shard.count(Count.SENT, 1);
    Queue<Delivery> queue = byPlayer.computeIfAbsent(player, unused -> new ArrayDeque<>(2));
    queue.add(new Delivery(sender, player, message));
    if (queue.size() == 1) {
      pool.submit(queue.element());
    }
  }

  private final class Delivery implements HttpPool.Call {
    private final Client sender;
    private final String player;
    private final ByteBuf message;

    Delivery(Client sender, String player, ByteBuf message) {
      this.sender = sender;
      this.player = player;
      this.message = message;
    }

    @Override
    public ByteBuf request() {
      return pool.dialer.post("/sgs/players/" + player, authorization, message);
    }

    @Override
    public void answered(FullHttpResponse response) {
      if (!response.content().toString(US_ASCII).strip().equals("delivered")) {
        failed(HttpConnection.describe(response));
      }
      Queue<Delivery> queue = requireNonNull(byPlayer.get(player));
      queue.remove();
      if (queue.isEmpty()) {
        byPlayer.remove(player);
      } else {
        pool.submit(queue.element());
      }
    }

    @Override
    public void failed(String reason) {
      sender.fault("could not publish to " + player + ": " + reason);
    }
  }
}
