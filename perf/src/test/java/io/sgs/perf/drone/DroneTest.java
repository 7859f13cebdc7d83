package io.sgs.perf.drone;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.perf.generator.Count;
import io.sgs.perf.generator.Endpoint;
import io.sgs.perf.generator.Generator;
import io.sgs.perf.generator.Order;
import io.sgs.perf.generator.Plan;
import io.sgs.perf.generator.Shape;
import io.sgs.perf.generator.Tally;
import io.sgs.perf.generator.Timing;
import io.sgs.perf.process.LoadFailure;
import io.sgs.perf.script.RawClient;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class DroneTest {
  private static final Plan PLAN =
      new Plan(
          RawClient.class.getName(),
          new Shape(1, 1, 0, 32, 2, 0, 1, 1, "", null, false),
          new Endpoint(Endpoint.TCP, "127.0.0.1", List.of(0), null, null),
          0,
          1,
          0);

  private final String token = Drone.newToken();
  private final List<Plan> prepared = new CopyOnWriteArrayList<>();
  private final Tally tally = new Tally();

  private Drone listen() throws IOException {
    return new Drone(
        new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
        token,
        plan -> {
          prepared.add(plan);
          return new Generator() {
            @Override
            public void obey(Order order) {}

            @Override
            public Tally poll() {
              return tally;
            }

            @Override
            public void close() {}
          };
        });
  }

  @Test
  void wrongTokenStartsNothing() throws IOException {
    try (var drone = listen()) {
      var address = new DroneAddress("127.0.0.1", drone.port(), Drone.newToken());

      assertThatThrownBy(() -> new RemoteGenerator(address, PLAN))
          .isInstanceOf(LoadFailure.class)
          .hasMessageContaining("refused the token");
      assertThat(prepared).isEmpty();
    }
  }

  @Test
  void droneThatHangsUpIsExplained() throws IOException {
    try (var listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      var address = new DroneAddress("127.0.0.1", listener.getLocalPort(), token);
      var reaching = CompletableFuture.supplyAsync(() -> new RemoteGenerator(address, PLAN));
      listener.accept().close();

      assertThatThrownBy(reaching::join)
          .cause()
          .isInstanceOf(LoadFailure.class)
          .hasMessageContaining("it closed the connection");
    }
  }

  @Test
  void histogramsAreMergedWhole() throws IOException {
    tally.add(Count.OPERATIONS, 10);
    tally.timing(Timing.LATENCY).recordValueWithCount(200, 10);
    var merged = new Tally();
    merged.timing(Timing.LATENCY).recordValueWithCount(5, 90);

    try (var drone = listen();
        var generator =
            new RemoteGenerator(new DroneAddress("127.0.0.1", drone.port(), token), PLAN)) {
      merged.merge(generator.poll());
    }

    assertThat(merged.get(Count.OPERATIONS)).isEqualTo(10);
    assertThat(merged.timing(Timing.LATENCY).getValueAtPercentile(90)).isEqualTo(5);
    assertThat(merged.timing(Timing.LATENCY).getValueAtPercentile(91)).isEqualTo(200);
  }
}
