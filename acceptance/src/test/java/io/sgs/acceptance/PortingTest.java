package io.sgs.acceptance;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.server.SgsServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * Ports the Darkstar game in this module's resources with the command in docs/reference/porting.md.
 */
@DisabledOnOs(OS.WINDOWS)
class PortingTest {
  @TempDir Path folder;
  private String swap;

  @BeforeEach
  void readTheCommand() throws Exception {
    Shell.require("perl");
    Matcher block =
        Pattern.compile("```sh\n(find .*)\n```")
            .matcher(Files.readString(Path.of("../docs/reference/porting.md")));
    assertThat(block.find()).isTrue();
    swap = block.group(1);
  }

  @Test
  void aDarkstarGameRunsAfterTheSwap() throws Exception {
    Path sources = Files.createDirectories(folder.resolve("old game/guild"));
    try (Stream<Path> files = Files.list(Path.of("src/test/resources/darkstar-game"))) {
      for (Path file : files.toList()) {
        Files.copy(file, sources.resolve(file.getFileName()));
      }
    }
    Path settings = sources.resolve("guild.properties");
    String darkstarSettings = Files.readString(settings);

    Shell.run(folder, swap);
    assertThat(settings).hasContent(darkstarSettings);
    try (Stream<Path> files = Files.list(sources)) {
      List<Path> java = files.filter(file -> file.toString().endsWith(".java")).toList();
      Javac.compile(java, sources.getParent(), Object::toString);
    }
    Files.writeString(
        settings,
        darkstarSettings
            + "sgs.app.classpath=..\nsgs.channel.replace=true\nsgs.net.protocol=line\n");

    for (int visit = 1; visit <= 2; visit++) {
      try (var server = SgsServer.start(settings)) {
        assertThat(LineClient.talk(server.port(), "login ann wrong").get(0)).startsWith("refused");
        assertThat(LineClient.talk(server.port(), "login ann mellon", "send hi"))
            .containsSubsequence(
                "welcome",
                "joined hall",
                "joined ANN",
                "channel hall ANN of Rivermeet, with " + visit + " notes, visit " + visit + ": hi");
      }
    }
  }

  @Test
  void theSwapChangesNamesAndLeavesKeysAndBytesAlone() throws Exception {
    String source =
        """
        import static %1$s.app.AppContext.getDataManager;\r
        import %2$s.*;
        import %2$s.IdentityImpl;
        import %1$s.app.*;
        import %3$s.util.ManagedSerializable;
        import com.sun.sgs.impl.util.ManagedSerializableQueue;
        import %1$s.client.simple.SimpleClient;
        import com.sun.sgs.tutorial.server.lesson1.HelloWorld;
        /** café {@link %1$s.app.util.ScalableList} */
        class A extends %2$s.NullAuthenticator {
          %1$s.kernel.KernelRunnable task;
          String root = "com.sun.sgs.app.root", timeout = "com.sun.sgs.txn.timeout";
          String login = "com.sun.sgs.impl.service.session.allow.new.login";
        }""";
    Path file = folder.resolve("A.java");
    Files.writeString(
        file,
        source.formatted("com.sun.sgs", "com.sun.sgs.impl.auth", "com.sun.sgs.impl"),
        ISO_8859_1);

    Shell.run(folder, swap);
    assertThat(Files.readString(file, ISO_8859_1))
        .isEqualTo(source.formatted("io.sgs", "io.sgs.auth", "io.sgs.app"));
  }
}
