package io.sgs.acceptance.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the record makes of each way in which an interface could change. */
class ApiRulesTest {
  public interface Released {
    void open(int door);
  }

  public interface Widened {
    void open(long door);
  }

  public interface WithDuty {
    void open(int door);

    void shut();
  }

  public interface WithDefault {
    void open(int door);

    default void shut() {}
  }

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(classes = {Widened.class, WithDuty.class})
  void aBreakCannotBeRecorded(Class<?> changed) throws IOException {
    check(Released.class, true);
    String before = Files.readString(folder.resolve("api"));

    assertThatThrownBy(() -> check(changed, true)).hasMessageStartingWith("Users ");
    assertThat(folder.resolve("api")).hasContent(before);
  }

  @Test
  void anAdditionFailsUntilItIsRecorded() throws IOException {
    check(Released.class, true);

    assertThatThrownBy(() -> check(WithDefault.class, false))
        .hasMessageContainingAll("-DrecordApi=true", "default void shut()");
    check(WithDefault.class, true);
    check(WithDefault.class, false);
  }

  private void check(Class<?> type, boolean recording) throws IOException {
    List<String> lines =
        JavaApi.linesOf(type).stream()
            .map(line -> line.replace(type.getSimpleName(), "Door"))
            .toList();
    new ApiRecord(folder.resolve("api"), recording).check(lines);
  }
}
