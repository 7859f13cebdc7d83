package io.sgs.acceptance.commands;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.sgs.acceptance.Shell;
import io.sgs.perf.postgres.ScratchDatabase;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs every command that README.md and docs/ print, {@linkplain SmallCommand small}, unless it has
 * an {@link Excuse}. Each must succeed, and print the last line that its page shows.
 *
 * <p>Each page, or the {@linkplain Manual#PATH path} as a whole, starts at the top of a clean
 * checkout. There {@code app.properties} and {@code game.properties} describe a small game, and the
 * page's public classes have been saved. What else a page takes for granted is in {@link #prepare}.
 * To run some pages only, give a pattern, as in {@code -Dpages=web.md}.
 */
@Tag("slow")
@EnabledOnOs(OS.LINUX) // Drones on other machines are played by 127.0.0.2 and 127.0.0.3.
@Timeout(value = 15, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class PrintedCommandsTest {
  private static final String TOKEN = "a-token-for-this-test";
  private static final Pattern PUBLIC_CLASS =
      Pattern.compile("```java\n([^`]*?^public class (\\w+)[^`]*)```", Pattern.MULTILINE);

  /** A scenario, an option, or the value of an option that chooses other code. */
  private static final Pattern WORD =
      Pattern.compile(
          "(load|simulate) \\S*|--(against|transport|bot|app) \\S+|[\\w.-]+=|--[\\w-]+");

  /**
   * Most measurements of docs/reference/performance.md combine what others use, and run only for a
   * new word.
   */
  private static final Set<String> wordsTried = new HashSet<>();

  private static Path checkout;
  private static List<Path> entriesOfACleanCheckout;

  private @Nullable ScratchDatabase database;

  @BeforeAll
  static void checkOut(@TempDir Path parent) throws Exception {
    Shell.require("curl", "nc", "openssl", "perl", "npm", "psql", "\"$JAVA_HOME/bin/jlink\"");
    checkout = Checkout.copyInto(parent);
    Files.createSymbolicLink(
        checkout.resolve("node_modules"), Path.of("../node_modules").toAbsolutePath());
    Shell.run(
        checkout,
        """
        javac -cp "$(bin/sgs classpath)" -d target/shop acceptance/src/test/resources/shop/Shop.java
        jar -c -f game-2.0.jar -C target/shop .
        """);
    entriesOfACleanCheckout = entries();
  }

  private static List<Path> entries() throws IOException {
    return MoreFiles.listFiles(checkout);
  }

  @AfterEach
  void clearAway() throws IOException {
    if (database != null) {
      database.close();
    }
    for (Path entry : entries()) {
      if (!entriesOfACleanCheckout.contains(entry)) {
        MoreFiles.deleteRecursively(entry, RecursiveDeleteOption.ALLOW_INSECURE);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("io.sgs.acceptance.commands.Manual#chosenPages")
  void everyCommandSucceeds(String page) throws Exception {
    List<PrintedCommand> commands = new ArrayList<>();
    for (String part : Manual.partsOf(page)) {
      commands.addAll(Manual.toRunIn(part));
    }
    assertThat(commands).allMatch(PrintedCommand::isKnown, "is safe to run; see ManualTest");
    for (String file : List.of("app.properties", "game.properties")) {
      Files.writeString(
          checkout.resolve(file),
          """
          sgs.app.name=Shop
          sgs.app.listener=Shop
          sgs.app.classpath=game-2.0.jar
          sgs.acceptor.text.port=0
          sgs.acceptor.text.protocol=line
          sgs.web.port=0
          sgs.web.token=%s
          """
              .formatted(TOKEN));
    }
    for (MatchResult source : PUBLIC_CLASS.matcher(Manual.read(page)).results().toList()) {
      Files.writeString(checkout.resolve(source.group(2) + ".java"), source.group(1));
    }
    try (var terminal = new Terminal(checkout)) {
      if (commands.stream().anyMatch(command -> command.text().contains("sgs store "))) {
        terminal.type("bin/sgs run app.properties", "bin/sgs store backup app.properties");
      }
      prepare(page, terminal);
      for (PrintedCommand command : commands) {
        String small = SmallCommand.of(command.text());
        List<String> words = WORD.matcher(small).results().map(MatchResult::group).toList();
        boolean isNew = wordsTried.addAll(words);
        isNew |= !page.equals("docs/reference/performance.md") && wordsTried.add(small);
        if (small.matches("bin/sgs (load|simulate) .*") && !isNew) {
          continue;
        }
        System.out.printf("%tT %s: %s%n", System.currentTimeMillis(), page, command.text());
        terminal.type(command);
      }
      terminal.stopServer();
    }
  }

  /** Does what a page tells its reader in words. */
  private void prepare(String page, Terminal terminal) throws Exception {
    terminal.export("TOKEN", TOKEN);
    terminal.export("SGS_DRONE_TOKEN", TOKEN);
    switch (page) {
      case "docs/reference/operations.md", "docs/reference/protocol.md", "docs/reference/web.md" ->
          terminal.type("bin/sgs run app.properties");
      case "docs/reference/browser-client.md" ->
          terminal.type("cp -r sgs-client client", "cd client");
      case "docs/reference/reloading.md" ->
          terminal.type("echo sgs.admin.port=0 >> app.properties", "bin/sgs run app.properties");
      case "docs/reference/postgresql.md" -> startDatabase(terminal);
      case "docs/reference/harness.md" ->
          terminal.type("bin/sgs load drone --listen 10.0.0.3:62970");
      case "docs/reference/porting.md" ->
          terminal.type(
              "mkdir old && cp -r acceptance/src/test/resources/darkstar-game old/src",
              "cd old",
              "ln -s ../bin && cp src/guild.properties game.properties",
              "echo sgs.app.classpath=classes >> game.properties");
      case "docs/reference/records.md", "docs/reference/test-kit.md" ->
          terminal.type("bin/sgs new game", "cd game", "ln -s ../bin", "mvn package -DskipTests");
      default -> {}
    }
  }

  private void startDatabase(Terminal terminal) throws Exception {
    database = ScratchDatabase.start("fsync=off");
    var url = URI.create(database.url().substring("jdbc:".length()));
    Map<String, String> login = Splitter.on('&').withKeyValueSeparator('=').split(url.getQuery());
    terminal.export("PGHOST", url.getHost());
    terminal.export("PGPORT", Integer.toString(url.getPort()));
    terminal.export("PGUSER", login.get("user"));
    terminal.export("PGPASSWORD", login.get("password"));
    terminal.type(
        "psql --command='CREATE DATABASE game' postgres",
        "psql --command='CREATE SCHEMA sgs' game",
        "echo 'sgs.cluster.url=%s&currentSchema=sgs' >> app.properties"
            .formatted(database.url().replace("/postgres?", "/game?")));
  }
}
