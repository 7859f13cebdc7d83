package io.sgs.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs {@code sgs config} as a process, on a game that has not been built. */
class ConfigCommandTest {
  @TempDir Path folder;

  @Test
  void standardOutputHoldsOnlySettingsAndSizesHaveUnits() throws Exception {
    try (Child sgs = config("sgs.app.name=Again\nsgs.auth.jwt.issuer=studio")) {
      assertThat(sgs.exitStatus()).isZero();
      assertThat(sgs.output())
          .allMatch(line -> line.matches("sgs\\.[a-z.]+=.* # .+"))
          .anyMatch(line -> line.matches("sgs.data.cache.size=3\\d(\\.\\d)? MiB +# default"))
          .noneMatch(line -> line.matches(".*=\\d{7,} +# default"));
      assertThat(String.join("\n", sgs.errors()))
          .contains("is overridden by", "sgs.app.authenticators=jwt");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "'game.Unbuilt,jwt', sgs: sgs.auth.jwt.secret is too short",
    "jtw, sgs: sgs.app.authenticators names jtw"
  })
  void aMistakeInTheLoginSettingsFailsWithOneLine(String authenticators, String line)
      throws Exception {
    try (Child sgs =
        config("sgs.auth.jwt.secret=short\nsgs.app.authenticators=" + authenticators)) {
      assertThat(sgs.exitStatus()).isOne();
      assertThat(sgs.errors()).singleElement().asString().startsWith(line);
    }
  }

  private Child config(String settings) throws IOException {
    Files.writeString(
        folder.resolve("app.properties"),
        "sgs.app.name=Test\nsgs.app.listener=game.Main\n" + settings);
    return Child.sgs(folder, "config", "app.properties");
  }
}
