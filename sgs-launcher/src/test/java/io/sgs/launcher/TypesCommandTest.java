package io.sgs.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.records.Api;
import io.sgs.records.RecordGame;
import io.sgs.records.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@code sgs types} as a process, on three builds of a game. */
@Tag("slow")
class TypesCommandTest {
  @TempDir Path folder;

  public static final class First extends RecordGame {
    record Walk(int dx) implements Request<Void> {}

    @Override
    protected void declare(Api api) {
      api.handle(First.Walk.class, (session, walk) -> {});
    }
  }

  public static final class Careless extends RecordGame {
    record Walk(int dx, int dy) implements Request<Void> {}

    @Override
    protected void declare(Api api) {
      api.version(1, 0);
      api.handle(Careless.Walk.class, (session, walk) -> {});
    }
  }

  public static final class Strict extends RecordGame {
    @Override
    protected void declare(Api api) {
      api.version(1, 1);
    }
  }

  @BeforeEach
  void writeSettings() throws IOException {
    Files.writeString(
        folder.resolve("app.properties"),
        "sgs.app.name=Test\nsgs.app.listener=" + First.class.getName());
  }

  @Test
  void aBuildPassesAgainstItsOwnSchemaOrIfItTurnsOldClientsAway() throws Exception {
    assertThat(types(First.class, "api.json")).isEqualTo("0 [] []");
    assertThat(types(First.class, "--check", "api.json")).startsWith("0").contains("break nothing");
    assertThat(types(Strict.class, "--check", "api.json"))
        .startsWith("0 [request Walk: It is gone.")
        .contains("told to update");
  }

  @Test
  void aBreakFailsTheCheckAgainstTheEarlierBuildItself() throws Exception {
    assertThat(types(Careless.class, "--check", "app.properties"))
        .startsWith("1 [request Walk.dy: It is new and required")
        .contains("1 break.", "api.version(1, 1)");
  }

  @Test
  void whatCannotShowABreakIsRefused() throws Exception {
    assertThat(types(First.class, "--check", "api.d.ts"))
        .startsWith("1 [] [")
        .contains(".json", ".properties");
    assertThat(types(First.class, "--check", "app.properties"))
        .startsWith("1 [] [")
        .contains("nothing could differ");
  }

  @Test
  void theLanguageFollowsTheFilesNameAndMayNotContradictIt() throws Exception {
    assertThat(types(First.class, "Api.cs", "--namespace", "My.Net")).isEqualTo("0 [] []");
    assertThat(types(First.class, "Api.cs", "--lang", "json"))
        .startsWith("1 [] [")
        .contains("left alone");
    assertThat(Files.readString(folder.resolve("Api.cs")))
        .contains("namespace My.Net", "record Walk");
  }

  /** Returns the exit status, the output and the errors. */
  private String types(Class<?> build, String... arguments) throws Exception {
    var all = new ArrayList<>(List.of(arguments));
    all.addAll(0, List.of("-Dsgs.app.listener=" + build.getName(), "app.properties"));
    try (Child sgs = Child.sgs(folder, "types", all.toArray(String[]::new))) {
      return sgs.exitStatus() + " " + sgs.output() + " " + sgs.errors();
    }
  }
}
