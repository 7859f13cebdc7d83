package io.sgs.launcher.project;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProjectNamesTest {
  @ParameterizedTest
  @CsvSource({
    "my-game, my-game, my-game, mygame",
    "My Game v1.2, My Game v1.2, my-game-v1-2, mygamev12",
    "2048, 2048, 2048, game2048",
    "class, class, class, gameclass",
    "Null, Null, null, gamenull",
    "java, java, java, gamejava",
    "in-t, in-t, in-t, gameint",
    "Épée & <Co>, Épée & <Co>, epee-co, epeeco",
    "游戏, 游戏, game, game",
    "Aux, Aux, game-aux, gameaux",
    "com-1, com-1, com-1, gamecom1",
    "conquest, conquest, conquest, conquest",
    "${x}, $ {x}, x, x",
    "_, _, game, game",
    ".hidden, .hidden, hidden, hidden",
    "'a\\u\nb', a u b, a-u-b, aub",
    "' ', game, game, game"
  })
  void anyFolderGivesValidNames(String folder, String title, String artifact, String javaPackage) {
    assertThat(ProjectNames.of(folder)).isEqualTo(new ProjectNames(title, artifact, javaPackage));
  }
}
