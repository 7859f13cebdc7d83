package io.sgs.engine.cluster;

import static io.sgs.engine.cluster.Cluster.State.DRAINING;
import static io.sgs.engine.cluster.Cluster.State.GONE;
import static io.sgs.engine.cluster.Cluster.State.SERVING;
import static io.sgs.engine.cluster.Cluster.State.STARTING;
import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.engine.cluster.Cluster.Address;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class NodeDirectoryTest {
  private static final Address HIDDEN = new Address(null, Map.of());

  private final FakeCluster cluster = new FakeCluster();
  private final NodeDirectory directory = new NodeDirectory(cluster, 1, FakeCluster.addressOf(1));
  private final SplittableRandom random = new SplittableRandom(1);

  @Test
  void namesOnlyOtherNodesThatServeOnTheSameKindOfPort() {
    cluster.put(1, SERVING, 0);
    cluster.put(2, STARTING, 0);
    cluster.put(3, DRAINING, 0);
    cluster.put(4, GONE, 0);
    cluster.put(5, SERVING, 0, HIDDEN);
    cluster.put(6, SERVING, 0, new Address("n6", Map.of("line", 6)));
    cluster.put(7, SERVING, 0);
    assertThat(directory.draw("main", 0, random))
        .containsExactly(InetSocketAddress.createUnresolved("n7", 7));
  }

  @Test
  void namesNoNodeToClientsThatComeThroughABalancer() {
    cluster.put(2, SERVING, 0, new Address("n2", Map.of("main", 2, "proxied", 3)));
    assertThat(directory.draw("proxied", 0, random)).isEmpty();
    assertThat(new NodeDirectory(cluster, 1, HIDDEN).draw("main", 0, random)).isEmpty();
  }

  @Test
  void namesAFewOfMany() {
    for (int id = 2; id < 32; id++) {
      cluster.put(id, SERVING, 0);
    }
    assertThat(directory.draw("main", 0, random))
        .hasSize(NodeDirectory.MAX_NAMED)
        .doesNotHaveDuplicates();
  }

  @Test
  void theFirstChoicesLevelTheLoad() {
    int[] sessions = {0, 6000, 0, 2000, 1000};
    for (int id = 2; id <= 4; id++) {
      cluster.put(id, SERVING, sessions[id]);
    }
    for (int i = 0; i < sessions[1]; i++) {
      sessions[directory.draw("main", sessions[1], random).get(0).getPort()]++;
    }
    for (int id = 2; id <= 4; id++) {
      assertThat(sessions[id]).isBetween(2850, 3150);
    }
  }
}
