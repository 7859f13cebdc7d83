package io.sgs.launcher.dev;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.engine.config.Config;
import io.sgs.launcher.GameTypes;
import io.sgs.launcher.everytype.EveryTypeGame;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TypesFileTest {
  @Test
  void aCSharpFileKeepsItsNamespaceAndIsWrittenOnlyIfItChanges(@TempDir Path folder)
      throws IOException {
    Path settings =
        Files.writeString(
            folder.resolve("app.properties"),
            "sgs.app.name=Test\nsgs.app.listener=" + EveryTypeGame.class.getName());
    Config build = Config.load(settings, new Properties());
    Path file =
        Files.writeString(folder.resolve("Api.cs"), GameTypes.HEADER + "\nnamespace My.Net\n");
    var said = new ArrayList<String>();
    var types = new TypesFile(new Project(folder), file, said::add);

    types.update(build);
    types.update(build);

    assertThat(Files.readString(file)).contains("namespace My.Net\n", "record Echo ");
    assertThat(said).containsExactly("Wrote Api.cs.");
  }
}
