package io.sgs.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.launcher.reload.Deployment;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class ReloadCommandTest {
  @TempDir Path folder;

  @Test
  void theCommandSaysWhichBuildServesOrWhyNoneWasTaken() throws Exception {
    String game = "static Object answer(String text) { return 1; }";
    try (var server = new Deployment(folder, game, "sgs.admin.port=0")) {
      server.build(game.replace("1", "2"));
      assertThat(reload(0))
          .singleElement()
          .asString()
          .startsWith("Build " + server.node.build() + " is serving");

      server.build(
          game + "public void started(Properties settings) { throw new Error(\"no map\"); }");
      assertThat(reload(1)).singleElement().asString().contains("goes on serving", "no map");
    }
    assertThat(reload(1)).singleElement().asString().contains("No server is running");
  }

  private List<String> reload(int status) throws Exception {
    try (Child child = Child.sgs(folder, "reload", "app.properties")) {
      List<String> output = child.output();
      assertThat(child.exitStatus()).as("%s", child.errors()).isEqualTo(status);
      return status == 0 ? output : child.errors();
    }
  }
}
