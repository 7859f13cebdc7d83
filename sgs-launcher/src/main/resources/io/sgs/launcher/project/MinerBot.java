package {{package}};

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sgs.bot.Bot;
import io.sgs.bot.Player;
import java.nio.ByteBuffer;
import java.time.Duration;

/** A player for the load harness, which times the answer to each request. */
public class MinerBot implements Bot {
  @Override
  public void loggedIn(Player player) {
    player.every(
        Duration.ofSeconds(1), () -> player.request(UTF_8.encode("dig"), MinerBot::isOreCount));
  }

  /** News answers no request, and is no fault. */
  @Override
  public void receivedOnChannel(Player player, String channel, ByteBuffer message) {}

  private static boolean isOreCount(ByteBuffer answer) {
    return UTF_8.decode(answer).toString().endsWith(" ore.");
  }
}
