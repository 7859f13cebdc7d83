package io.sgs.perf.rooms;

import io.sgs.bot.Player;
import io.sgs.bot.RecordBot;
import io.sgs.example.skirmish.Doubles;
import io.sgs.example.skirmish.Input;
import io.sgs.example.skirmish.SkirmishGame;
import io.sgs.records.RecordClient;
import java.time.Duration;
import java.util.Map;

/** Plays the whole of the example Skirmish: it queues, fights at random, and queues again. */
public class SkirmishBot extends RecordBot {
  public SkirmishBot() {
    super(SkirmishGame.VERSION);
  }

  @Override
  public String password(int number) {
    return "load-test-password";
  }

  @Override
  protected void play(Player player, RecordClient client) {
    player.every(
        Duration.ofSeconds(1),
        () -> {
          if (roomClient().roomId() == 0) {
            // The game refuses a player who is queued already, which does no harm.
            var unused = client.request(new Doubles.Play());
          }
          float angle = player.random().nextFloat(-3.14f, 3.14f);
          boolean fire = player.random().nextBoolean();
          var input = new Input((float) Math.cos(angle), (float) Math.sin(angle), angle, fire);
          roomClient().setInput(() -> input);
        });
    player.every(
        Duration.ofSeconds(5),
        () -> {
          var unused = client.request("GetRanks", Map.of());
        });
  }
}
