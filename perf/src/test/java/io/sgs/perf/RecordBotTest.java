package io.sgs.perf;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.bot.Player;
import io.sgs.bot.RecordBot;
import io.sgs.records.RecordClient;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;

class RecordBotTest {
  /** Answers every request with one error. */
  private static final class RefusedPlayer implements Player {
    final List<String> requests = new ArrayList<>();
    final List<String> failures = new ArrayList<>();
    private final String code;

    RefusedPlayer(String code) {
      this.code = code;
    }

    @Override
    public void request(
        ByteBuffer message, Predicate<ByteBuffer> isAnswer, Consumer<ByteBuffer> then) {
      requests.add(UTF_8.decode(message).toString());
      then.accept(
          UTF_8.encode("{\"id\":%d,\"error\":{\"code\":\"%s\"}}".formatted(requests.size(), code)));
    }

    @Override
    public void fail(String reason) {
      failures.add(reason);
    }

    @Override
    public int number() {
      return 0;
    }

    @Override
    public RandomGenerator random() {
      return new SplittableRandom(0);
    }

    @Override
    public void send(ByteBuffer message) {}

    @Override
    public void sendOn(String channel, ByteBuffer message) {}

    @Override
    public void every(Duration period, Runnable action) {}

    @Override
    public void after(Duration delay, Runnable action) {}
  }

  @Test
  void theVersionGoesFirstAndAServerNeedNotKnowIt() {
    RefusedPlayer player = playAgainst("unknown_request");

    assertThat(player.requests.get(0)).contains("sgs/version", "{\"version\":7}");
    assertThat(player.failures).singleElement().asString().contains("\"id\":2");
  }

  @Test
  void aVersionThatIsTooOldFailsTheRun() {
    assertThat(playAgainst("client_too_old").failures).first().asString().contains("\"id\":1");
  }

  private static RefusedPlayer playAgainst(String code) {
    var player = new RefusedPlayer(code);
    new RecordBot(7) {
      @Override
      protected void play(Player self, RecordClient client) {
        var unused = client.request("Walk", Map.of());
      }
    }.loggedIn(player);
    return player;
  }
}
