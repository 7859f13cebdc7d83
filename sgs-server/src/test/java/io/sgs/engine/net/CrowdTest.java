package io.sgs.engine.net;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.channel.ManualIoEventLoop;
import io.netty.channel.local.LocalIoHandler;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.util.concurrent.MockTicker;
import io.netty.util.concurrent.Ticker;
import io.sgs.protocol.ConnectionWatch;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What a crowd asks of an event loop is done a little at a time, so that it polls in between. */
class CrowdTest {
  private static final int CROWD = 100;

  private final MockTicker ticker = Ticker.newMockTicker();
  private final ManualIoEventLoop loop =
      new ManualIoEventLoop(null, Thread.currentThread(), LocalIoHandler.newFactory(), ticker);
  private final List<Integer> done = new ArrayList<>();

  /** How many were done in each turn. A time limit makes it run tasks as the server's loops do. */
  private List<Integer> turns(int count) {
    var counts = new ArrayList<Integer>();
    while (counts.size() < count) {
      int before = done.size();
      loop.runNow(TimeUnit.SECONDS.toNanos(1));
      counts.add(done.size() - before);
    }
    return counts;
  }

  @Test
  void arrivalsAreRegisteredInOrderAFewToATurn() throws Exception {
    var arrivals = new RegistrationQueue(loop);
    var socket = new NioSocketChannel();
    IntStream.range(0, CROWD).forEach(number -> arrivals.add(socket, () -> done.add(number)));
    assertThat(turns(5)).containsExactly(32, 32, 32, 4, 0);
    assertThat(done).isSorted();

    arrivals.add(socket, () -> done.add(CROWD));
    assertThat(turns(1)).containsExactly(1);

    arrivals.add(socket, () -> done.add(-1));
    arrivals.discard();
    assertThat(turns(1)).containsExactly(0);
    assertThat(socket.isOpen()).isFalse();
  }

  @Test
  void deadlinesThatPassTogetherAreToldAFewToATurn() {
    var watches = new ConnectionWatches(loop, new InputBudget(1), failure -> done.add(-1));
    for (int i = 0; i < 2 * CROWD; i++) {
      watches.open(new Numbered(i)).setDeadline(Duration.ofSeconds(i % 2 == 0 ? 1 : 2));
    }
    for (int second = 1; second <= 2; second++) {
      ticker.advance(1, TimeUnit.SECONDS);
      assertThat(turns(5)).containsExactly(32, 32, 32, 4, 0);
    }
    assertThat(done).doesNotHaveDuplicates().doesNotContain(-1);
  }

  private final class Numbered implements ConnectionWatch.Listener {
    private final int number;

    Numbered(int number) {
      this.number = number;
    }

    @Override
    public void deadlinePassed() {
      done.add(number);
    }

    @Override
    public void shed() {
      done.add(-1);
    }
  }
}
