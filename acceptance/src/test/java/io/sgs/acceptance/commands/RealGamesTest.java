package io.sgs.acceptance.commands;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.acceptance.Shell;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every scenario that plays a user's game, on Snowman and on a new project, from a clean clone. */
@Tag("slow")
@DisabledOnOs(OS.WINDOWS)
@Timeout(value = 6, unit = TimeUnit.MINUTES)
class RealGamesTest {
  private static final String SNOWMAN = " --app conf/app.properties";
  private static final String VILLAGE = " --app village/app.properties";
  private static final String BOTS = " --classpath village/target/classes --bot village.VillageBot";

  private static Path checkout;

  @BeforeAll
  static void build(@TempDir Path parent) throws Exception {
    checkout = Checkout.copyInto(parent);
    Shell.run(checkout, "bin/sgs new village && cd village && mvn -B -q package -DskipTests");
  }

  private static String load(String arguments) throws Exception {
    return Shell.run(
        checkout,
        "JAVA_TOOL_OPTIONS=-XX:TieredStopAtLevel=1 bin/sgs load %s --warmup 0 --p99 1min"
            .formatted(arguments));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "snowman | idle --transport poll | answered +20\\n",
        "village | idle --resumable | answered +20\\n",
        "snowman | idle --nodes 2 | answered +20\\n",
        "snowman | capacity --from 16 --transport ws | holds at least 20 silent clients",
        "village | storm | dropping +\\d",
        "snowman | storm --transport tls | dropping +\\d",
        "snowman | churn --rate 20 --max-growth 1000 --transport sse | growth after warm-up",
        "village | churn --rate 20 --max-growth 1000 --transport in-process | growth after warm-up"
      })
  void aScenarioForAnyGameRuns(String game, String scenario, String result) throws Exception {
    String app = game.equals("snowman") ? SNOWMAN : VILLAGE;
    assertThat(load(scenario + app + " --clients 20 --duration 1s")).containsPattern(result);
  }

  @Test
  void eachGameIsPlayedByItsOwnBots() throws Exception {
    assertThat(load("snowman --from 4 --clients 6 --duration 1s" + SNOWMAN))
        .contains("The server holds at least 6 clients.");
    assertThat(load("capacity --from 5 --clients 5 --duration 2s" + VILLAGE + BOTS))
        .contains("The server holds at least 5 bots.")
        .containsPattern("They\\s+played\\s+in\\s+rooms")
        .containsPattern("\\nrate +[0.]*[1-9]");
  }

  @Test
  void aSearchNamesTheLimitThatItMeetsAndAdmitsThatNobodyPlayed() throws Exception {
    assertThat(load("capacity --from 40 -Dsgs.net.connections.max=100" + VILLAGE))
        .containsPattern("The server holds [1-9]\\d silent clients")
        .contains("The clients only logged in.")
        .containsPattern("limited by +open files");
  }

  @AfterAll
  static void neitherGamesDataWasTouched() {
    for (String folder : List.of("data", "backups", "village/data", "village/backups")) {
      assertThat(checkout.resolve(folder)).doesNotExist();
    }
  }
}
