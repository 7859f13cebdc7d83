package {{package}};

import io.sgs.bot.Player;
import io.sgs.bot.RecordBot;
import io.sgs.records.RecordClient;
import java.time.Duration;

/** A player for the load harness, which times the answer to each request. */
public class VillageBot extends RecordBot {
  @Override
  protected void play(Player player, RecordClient client) {
    player.every(Duration.ofSeconds(1), () -> client.request(new Chat.Say("Hello!")));
  }
}
