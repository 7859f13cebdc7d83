package {{package}};

import io.sgs.bot.Player;
import io.sgs.bot.RecordBot;
import io.sgs.records.RecordClient;
import java.time.Duration;
import java.util.List;

/** A player for the load harness, which times the answer to each request. A refusal counts too. */
public class VillageBot extends RecordBot {
  @Override
  protected void play(Player player, RecordClient client) {
    var walkers = roomClient().entities(Meadow.Walker.class);
    var offers = client.mirror("offers", Trades.Offer.class);

    player.every(Duration.ofSeconds(2), () -> turn(player));
    player.every(
        Duration.ofSeconds(1),
        () -> {
          for (var entry : offers.entries().entrySet()) {
            boolean mine = entry.getValue().to().equals(entry.getKey());
            client.request(
                mine ? new Trades.Cancel(entry.getKey()) : new Trades.Accept(entry.getValue()));
          }
          List<String> near = walkers.stream().map(walker -> walker.player).toList();
          String to = near.isEmpty() ? "" : near.get(player.random().nextInt(near.size()));
          client.request(new Trades.Propose(to, Bags.Item.APPLE, Bags.Item.GEM));
        });
  }

  /** Once the game has passwords or accounts, the harness registers each bot with this. */
  @Override
  public String password(int number) {
    return "load-test-password";
  }

  private void turn(Player player) {
    double angle = player.random().nextDouble(2 * Math.PI);
    var input = new Meadow.Input((float) Math.cos(angle), (float) Math.sin(angle));
    roomClient().setInput(() -> input);
  }
}
