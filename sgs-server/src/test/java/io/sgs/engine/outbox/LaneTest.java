package io.sgs.engine.outbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.reflect.Reflection;
import io.sgs.app.Delivery;
import io.sgs.engine.commit.Backlog;
import io.sgs.engine.runtime.Alarms;
import io.sgs.engine.runtime.ManualPlatform;
import io.sgs.engine.runtime.Signal;
import io.sgs.protocol.SessionLink;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class LaneTest {
  private final ArrayDeque<Runnable> tasks = new ArrayDeque<>();
  private final Executor loop = tasks::add;
  private final ManualPlatform platform = new ManualPlatform(1, 0);
  private final Lanes lanes =
      new Lanes(
          new OutboxLimits(1024, Duration.ofHours(1), 1024),
          new Backlog(0),
          platform,
          new Alarms(platform),
          Signal.NONE);

  /** Its link tells {@code heard} of each message, by its one letter, and of each flush, as "|". */
  private Outbox outbox(Consumer<String> heard) {
    SessionLink link =
        Reflection.newProxy(
            SessionLink.class,
            (self, method, arguments) ->
                switch (method.getName()) {
                  case "executor" -> loop;
                  case "isWritable" -> true;
                  default -> {
                    heard.accept(
                        arguments == null ? "|" : new String((byte[]) arguments[0], UTF_8));
                    yield null;
                  }
                });
    return new Outbox(lanes.of(link), link);
  }

  private static Outbound message(String letter) {
    return new Outbound.Message(letter.getBytes(UTF_8), Delivery.RELIABLE);
  }

  @Test
  void aBatchThatIsCutShortIsAnErrorWhichStopsTheServer() {
    var bug = new IllegalStateException("planted");
    SessionLink link =
        Reflection.newProxy(
            SessionLink.class,
            (self, method, arguments) -> {
              if (method.getName().equals("executor")) {
                return loop;
              }
              throw bug;
            });
    new Outbox(lanes.of(link), link).post(message("a"));
    assertThatThrownBy(tasks.remove()::run).isInstanceOf(Error.class).hasCause(bug);
  }

  @Test
  void broadcastsJoinAPassOverACrowdThatHasJustBegunButOvertakeNothing() {
    var heard = new ArrayList<StringBuilder>();
    var members = new ArrayList<Outbox>();
    var meanwhile = new ArrayDeque<Runnable>();
    for (int i = 0; i < 600; i++) {
      var own = new StringBuilder();
      heard.add(own);
      members.add(
          outbox(
              what -> {
                own.append(what);
                while (!meanwhile.isEmpty()) {
                  meanwhile.remove().run();
                }
              }));
    }
    var crowd = new Audience(members);
    meanwhile.add(() -> crowd.post(message("b")));
    meanwhile.add(() -> members.get(599).post(message("c")));
    meanwhile.add(() -> crowd.post(message("d")));

    crowd.post(message("a"));
    while (!tasks.isEmpty()) {
      tasks.remove().run();
    }

    assertThat(heard.subList(0, 256)).allSatisfy(own -> assertThat(own).hasToString("a|b|d|"));
    assertThat(heard.subList(256, 599)).allSatisfy(own -> assertThat(own).hasToString("ab|d|"));
    assertThat(heard.get(599)).hasToString("ab|c|d|");
    assertThat(lanes.areDrained()).isTrue();
  }
}
