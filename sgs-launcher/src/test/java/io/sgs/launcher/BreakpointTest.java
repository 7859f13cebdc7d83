package io.sgs.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jdi.Bootstrap;
import com.sun.jdi.Method;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.AttachingConnector;
import com.sun.jdi.event.BreakpointEvent;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.request.BreakpointRequest;
import com.sun.jdi.request.EventRequest;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * Holds a game under {@code sgs dev} at real breakpoints. The pauses are what is tested, so these
 * tests wait for real time. {@code -DpauseMillis=40000} makes the pauses longer.
 */
@Tag("slow")
@DisabledOnOs(OS.WINDOWS)
class BreakpointTest {
  /** A room is closed after about 4 s in one tick. */
  private static final long ONE_THREAD_MILLIS = Long.getLong("pauseMillis", 5000);

  private static final long ALL_THREADS_MILLIS = Long.getLong("pauseMillis", 1500);

  private static final String GAME =
      """
      static void stop() {}
      record Tell(String text) implements Task, Serializable { public void run() { tell(text); } }
      record Work(String text) implements Task, Serializable { public void run() { stop(); tell(text); } }
      record Call() implements Job<String>, Serializable {
        public String run(String key) { stop(); return "job"; }
        public void succeeded(String result) { tell(result); }
        public void failed(Throwable cause) { tell(cause); }
        public int maxAttempts() { return 1; }
        public java.time.Duration timeLimit() { return java.time.Duration.ofMillis(500); }
      }
      record Input(int x) {}
      public static class Cave extends Room<Input> {
        protected void tick(Tick tick) {}
        protected void received(Object message) { stop(); commit(new Tell("room")); }
      }
      static Object answer(String text) {
        if (text.equals("all three")) {
          Rooms.named("cave", Cave::new).send("go");
          AppContext.getManager(Jobs.class).submit(new Call());
          tasks().scheduleTask(new Work("task"));
        } else if (text.equals("slow")) {
          int attempt = Integer.getInteger("attempts", 0) + 1;
          System.setProperty("attempts", "" + attempt);
          for (long end = System.nanoTime() + 200_000_000; System.nanoTime() < end; ) {}
          return attempt;
        } else if (text.equals("stop")) {
          var txn = io.sgs.engine.txn.Transaction.current();
          long before = io.sgs.engine.task.DurableTasks.applicationMillis(txn);
          stop();
          return io.sgs.engine.task.DurableTasks.applicationMillis(txn) - before;
        }
        return text;
      }
      """;

  @TempDir Path folder;

  @Test
  void aBreakpointIsNoTimeOut() throws Exception {
    try (var project =
        new DevProject(folder, GAME, "sgs.resume.grace=10 s", "sgs.health.timeout=1 s")) {
      project.start();
      String port = project.dev.awaitLine("A debugger can attach").replaceAll(".*:|\\.$", "");
      project.play(200);
      assertThat(project.answerTo("slow")).as("the attempts with no debugger").isEqualTo("2");

      VirtualMachine game = attach(port);
      BreakpointRequest breakpoint = breakAtStop(game, EventRequest.SUSPEND_ALL);
      // The client gives its link up during this pause, and resumes after it.
      project.send("stop");
      EventSet hit = nextHit(game);
      assertThatNothingElseHits(game, ALL_THREADS_MILLIS);
      hit.resume();
      assertThat(Long.parseLong(project.next()))
          .as("the application time that passed at the breakpoint")
          .isLessThan(ALL_THREADS_MILLIS);
      assertThat(project.answerTo("on")).isEqualTo("on");

      breakpoint.disable();
      breakAtStop(game, EventRequest.SUSPEND_EVENT_THREAD);
      assertThat(project.answerTo("all three")).isEqualTo("all three");
      var hits = List.of(nextHit(game), nextHit(game), nextHit(game));
      assertThat(project.answerTo("meanwhile")).isEqualTo("meanwhile");
      project.save(GAME.replace("return text;", "return text + \" anew\";"));
      project.dev.awaitLine("waits until the debugger");
      assertThatNothingElseHits(game, ONE_THREAD_MILLIS);
      hits.forEach(EventSet::resume);
      assertThat(List.of(project.next(), project.next(), project.next()))
          .containsExactlyInAnyOrder("room", "job", "task");
      project.awaitLive();
      assertThat(project.answerTo("swapped")).isEqualTo("swapped anew");
      assertThatNothingElseHits(game, 1);

      game.dispose();
      project.dev.terminate();
      assertThat(project.dev.output())
          .noneMatch(line -> line.matches(".*(WARN|ERROR|Restarting).*"));
    }
  }

  private static VirtualMachine attach(String port) throws Exception {
    AttachingConnector connector =
        Bootstrap.virtualMachineManager().attachingConnectors().stream()
            .filter(each -> each.transport().name().equals("dt_socket"))
            .findFirst()
            .orElseThrow();
    var arguments = connector.defaultArguments();
    arguments.get("hostname").setValue("127.0.0.1");
    arguments.get("port").setValue(port);
    return connector.attach(arguments);
  }

  private static BreakpointRequest breakAtStop(VirtualMachine game, int policy) {
    Method stop = game.classesByName("game.G").get(0).methodsByName("stop").get(0);
    BreakpointRequest request = game.eventRequestManager().createBreakpointRequest(stop.location());
    request.setSuspendPolicy(policy);
    request.enable();
    return request;
  }

  private static EventSet nextHit(VirtualMachine game) throws InterruptedException {
    EventSet events = game.eventQueue().remove(60_000);
    assertThat(events).singleElement().isInstanceOf(BreakpointEvent.class);
    return events;
  }

  private static void assertThatNothingElseHits(VirtualMachine game, long millis)
      throws InterruptedException {
    assertThat(game.eventQueue().remove(millis)).isNull();
  }
}
