package io.sgs.acceptance.commands;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

/** Checks, without running any, that {@link PrintedCommandsTest} will miss no command. */
class ManualTest {
  @Test
  void everyCommandIsRunOrExcused() throws IOException {
    for (String page : Manual.pages()) {
      assertThat(Manual.toRunIn(page))
          .as("%s: add each of these to Excuse.ALL, or its program to PrintedCommand.KNOWN", page)
          .allMatch(PrintedCommand::isKnown);
    }
  }

  @Test
  void everyExcuseIsStillNeeded() throws IOException {
    for (Excuse excuse : Excuse.ALL) {
      assertThat(PrintedCommand.allIn(Manual.read(excuse.page())))
          .as("%s", excuse)
          .anyMatch(command -> excuse.covers(excuse.page(), command));
    }
  }

  @Test
  void commandsAreFoundInBlocksTranscriptsAndSentences() {
    String page =
        """
        Use `bin/sgs run` or `bin/sgs new NAME`, then `bin/sgs load
        echo`, with `sgs.web.port` set.

        ```sh
        # A comment
        reboot now   # and another
        bin/sgs run \\
          app.properties
        ```

        ```
        a diagram
        bin/sgs simulate
        ```

        ```console
        $ curl localhost
        first
        last
        ```

        ```java
        mvn = `mvn verify`;
        ```
        """;

    assertThat(PrintedCommand.allIn(page))
        .containsExactly(
            new PrintedCommand("reboot now", null),
            new PrintedCommand("bin/sgs run app.properties", null),
            new PrintedCommand("bin/sgs simulate", null),
            new PrintedCommand("curl localhost", "last"),
            new PrintedCommand("bin/sgs load echo", null));
  }
}
