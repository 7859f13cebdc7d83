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

class EventLoopOutboxTest {
  private final ArrayDeque<Runnable> tasks = new ArrayDeque<>();
  private final Executor loop = tasks::add;
  private final ManualPlatform platform = new ManualPlatform(1, 0);
  private final Outboxes outboxes =
      new Outboxes(
          new OutboxLimits(1024, Duration.ofHours(1), 1024),
          new Backlog(0, Signal.NONE),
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
    return new Outbox(outboxes.of(link), link);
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
    new Outbox(outboxes.of(link), link).post(message("a"));
    assertThatThrownBy(tasks.remove()::run).isInstanceOf(Error.class).hasCause(bug);
  }

  @Test
  void aCrowdIsFlushedInSlicesWhichLaterBroadcastsJoinAndRepliesPass() {
    var heard = new ArrayList<StringBuilder>();
    var members = new ArrayList<Outbox>();
    for (int i = 0; i < 600; i++) {
      heard.add(new StringBuilder());
      members.add(outbox(heard.get(i)::append));
    }
    var crowd = new Recipients(members);

    crowd.post(message("a"));
    tasks.remove().run();
    assertThat(heard).filteredOn(own -> own.toString().endsWith("|")).hasSize(128);
    assertThat(outboxes.areDrained()).isFalse();

    crowd.post(message("b"));
    members.get(599).post(message("c"));
    tasks.remove().run();
    assertThat(heard.get(599)).hasToString("abc|");
    assertThat(heard.get(598)).hasToString("ab");

    runTasks();
    assertThat(heard.subList(0, 128)).allSatisfy(own -> assertThat(own).hasToString("a|b|"));
    assertThat(heard.subList(128, 599)).allSatisfy(own -> assertThat(own).hasToString("ab|"));
    assertThat(heard.get(599)).hasToString("abc|");
    assertThat(outboxes.areDrained()).isTrue();
  }

  @Test
  void aBroadcastThatIsTooLargeForOneSliceReachesEveryoneOnceAndInOrder() {
    var heard = new ArrayList<StringBuilder>();
    var members = new ArrayList<Outbox>();
    for (int i = 0; i < 300; i++) {
      var own = new StringBuilder();
      heard.add(own);
      members.add(outbox(what -> own.append(what.charAt(0))));
    }
    var crowd = new Recipients(members);

    crowd.post(message("a".repeat(60_000)));
    members.get(299).post(message("b"));
    tasks.remove().run();
    assertThat(heard).filteredOn(own -> !own.isEmpty()).hasSizeLessThan(100);

    runTasks();
    assertThat(heard.subList(0, 299)).allSatisfy(own -> assertThat(own).hasToString("a|"));
    assertThat(heard.get(299)).hasToString("ab|");
  }

  private void runTasks() {
    while (!tasks.isEmpty()) {
      tasks.remove().run();
    }
  }
}
