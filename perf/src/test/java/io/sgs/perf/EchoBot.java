package io.sgs.perf;

import io.sgs.bot.Bot;
import io.sgs.bot.Player;
import java.nio.ByteBuffer;
import java.time.Duration;

public final class EchoBot implements Bot {
  private int sent;

  @Override
  public void loggedIn(Player player) {
    player.every(
        Duration.ofMillis(5),
        () -> {
          int number = sent++;
          player.request(
              ByteBuffer.allocate(4).putInt(0, number), answer -> answer.getInt() == number);
        });
  }
}
