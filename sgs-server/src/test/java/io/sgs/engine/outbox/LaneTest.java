package io.sgs.engine.outbox;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.reflect.Reflection;
import io.sgs.app.Delivery;
import io.sgs.engine.commit.Backlog;
import io.sgs.engine.runtime.Alarms;
import io.sgs.engine.runtime.Signal;
import io.sgs.engine.runtime.ThreadedPlatform;
import io.sgs.protocol.SessionLink;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.concurrent.Executor;
import org.junit.jupiter.api.Test;

class LaneTest {
  @Test
  void aBatchThatIsCutShortIsAnErrorWhichStopsTheServer() {
    var tasks = new ArrayDeque<Runnable>();
    Executor loop = tasks::add;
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
    try (var platform = new ThreadedPlatform(getClass().getClassLoader())) {
      var limits = new OutboxLimits(1024, Duration.ofHours(1), 1024);
      var lanes = new Lanes(limits, new Backlog(0), platform, new Alarms(platform), Signal.NONE);
      new Outbox(lanes.of(link), link).post(new Outbound.Message(new byte[1], Delivery.RELIABLE));
      assertThatThrownBy(tasks.remove()::run).isInstanceOf(Error.class).hasCause(bug);
    }
  }
}
