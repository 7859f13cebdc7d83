package io.sgs.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.app.AppContext;
import io.sgs.app.ClientSession;
import io.sgs.app.CurrentServer;
import io.sgs.app.ManagedObject;
import io.sgs.records.Api;
import io.sgs.records.Feature;
import io.sgs.records.RecordGame;
import io.sgs.records.Request;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What a library builds on: features, settings, a server's locals and typed bindings. */
class FeaturesTest {
  record Read(String key) implements Request<@Nullable String> {}

  static final class Diary implements ManagedObject, Serializable {
    private static final long serialVersionUID = 1;
    final List<String> lines = new ArrayList<>();

    static void note(String line) {
      AppContext.getDataManager()
          .findOrCreateBinding("diary", Diary.class, Diary::new)
          .lines
          .add(line);
    }
  }

  private static final Feature READER =
      new Feature() {
        @Override
        public void declare(Api api) {
          api.answer(Read.class, (session, read) -> CurrentServer.get().setting(read.key()));
        }

        @Override
        public void booted() {
          Diary.note("feature booted");
        }

        @Override
        public void joined(ClientSession session) {
          Diary.note("feature joined");
        }

        @Override
        public void left(String player) {
          Diary.note("feature left");
        }
      };

  public static final class Game extends RecordGame {
    @Override
    protected void declare(Api api) {
      api.include(READER);
      api.include(READER);
    }

    @Override
    protected void booted(Properties settings) {
      Diary.note("booted");
    }

    @Override
    protected void joined(ClientSession session) {
      Diary.note("joined");
    }

    @Override
    protected void left(String player) {
      Diary.note("left");
    }
  }

  @RegisterExtension final TestServer server = TestServer.of(Game.class);

  @Test
  void aFeatureIsIncludedOnceAndItsCallbacksSurroundTheGames() {
    server.login("ann").logout();

    assertThat(server.binding("diary", Diary.class).lines)
        .containsExactly(
            "feature booted", "booted", "feature joined", "joined", "left", "feature left");
  }

  @Test
  void aHandlerReadsTheSettingsOfThisBoot() {
    server.set("game.motto", "Onward");
    assertThat(server.login("ann").request(new Read("game.motto"))).isEqualTo("Onward");
    server.stop();
    server.set("game.motto", "Upward").start();

    TestPlayer ann = server.login("ann");
    assertThat(ann.request(new Read("game.motto"))).isEqualTo("Upward");
    assertThat(ann.request(new Read("game.other"))).isNull();
  }

  @Test
  void aLocalLastsForOneBoot() {
    AtomicInteger first = server.call(FeaturesTest::local);
    assertThat(server.call(FeaturesTest::local)).isSameAs(first);
    server.restart();
    assertThat(server.call(FeaturesTest::local)).isNotSameAs(first);
  }

  private static AtomicInteger local() {
    return CurrentServer.get().local(AtomicInteger.class, AtomicInteger::new);
  }

  @Test
  void findBindingGivesNullOrTheRightType() {
    assertThat(find("nothing", Diary.class)).isNull();
    assertThat(find("diary", Diary.class)).isNotNull();
    assertThatThrownBy(() -> find("diary", String.class)).isInstanceOf(ClassCastException.class);
  }

  private @Nullable Object find(String name, Class<?> type) {
    return server.<@Nullable Object>call(() -> AppContext.getDataManager().findBinding(name, type));
  }
}
