package io.sgs.engine.cluster;

import static io.sgs.engine.cluster.Cluster.State.DRAINING;
import static io.sgs.engine.cluster.Cluster.State.GONE;
import static io.sgs.engine.cluster.Cluster.State.SERVING;
import static io.sgs.engine.cluster.Cluster.State.STARTING;
import static io.sgs.engine.config.AcceptorConfig.WEB;
import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.engine.cluster.Cluster.Address;
import io.sgs.engine.config.NodeUrl;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class NodeDirectoryTest {
  private static final Address HIDDEN = new Address(null, Map.of());

  private final FakeCluster cluster = new FakeCluster();
  private final NodeDirectory directory =
      new NodeDirectory(cluster, 1, new NodeAddress(FakeCluster.addressOf(1), Map.of()));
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
    assertThat(directory.draw("main", false, 0, random))
        .containsExactly(InetSocketAddress.createUnresolved("n7", 7));
  }

  @Test
  void namesNoNodeToClientsThatComeThroughABalancer() {
    cluster.put(2, SERVING, 0, new Address("n2", Map.of("main", 2, "proxied", 3)));
    assertThat(directory.draw("proxied", false, 0, random)).isEmpty();
    assertThat(
            new NodeDirectory(cluster, 1, new NodeAddress(HIDDEN, Map.of()))
                .draw("main", false, 0, random))
        .isEmpty();
  }

  private static NodeAddress advertising(String webUrl) {
    Map<String, NodeUrl> urls = Map.of(WEB, NodeUrl.parse(webUrl));
    return new NodeAddress(ClientAddress.withUrls(HIDDEN, urls), urls);
  }

  private List<String> namedBy(NodeDirectory own, boolean takesPaths) {
    return own.draw(WEB, takesPaths, 0, random).stream()
        .map(node -> node.getHostString() + " " + node.getPort())
        .toList();
  }

  @Test
  void aClientThatReadsNoPathIsToldOfNoNodeThatNeedsOneAndOnSuchANodeOfNone() {
    cluster.putServing(2, advertising("https://game/two"));
    cluster.putServing(3, advertising("https://game:8443"));
    cluster.put(4, SERVING, 0, new Address("n4", Map.of(WEB, 4)));
    var byPort = new NodeDirectory(cluster, 1, advertising("https://game:8441"));
    var byPath = new NodeDirectory(cluster, 1, advertising("https://game/one"));

    assertThat(namedBy(byPath, true)).containsOnly("game/two/ 443", "game/ 8443", "n4 4");
    assertThat(namedBy(byPort, false)).containsOnly("game 8443", "n4 4");
    assertThat(namedBy(byPath, false)).isEmpty();
  }

  @Test
  void saysWhyAClientCannotBeSentToANode() {
    cluster.putServing(2, advertising("https://game/two"));
    cluster.putServing(3, advertising("https://game:8443"));
    Cluster.Member byPath = cluster.members().get(0);
    Cluster.Member byPort = cluster.members().get(1);

    assertThat(NodeDirectory.isReachable(byPath)).isTrue();
    assertThat(directory.whyNotTo(byPath, WEB, true)).isNull();
    assertThat(directory.whyNotTo(byPort, WEB, false)).isNull();
    assertThat(directory.whyNotTo(byPath, WEB, false)).contains("cannot follow a path", "node 2");
    assertThat(directory.whyNotTo(byPath, "main", true)).contains("Node 2", "acceptor main");
    assertThat(
            new NodeDirectory(cluster, 1, advertising("https://game/one"))
                .whyNotTo(byPort, WEB, false))
        .contains("cannot follow a path", "node 1");
  }

  @Test
  void anOlderNodeReadsOnlyTheUrlsThatItCanHandOut() {
    Map<String, NodeUrl> urls =
        Map.of(
            WEB,
            NodeUrl.parse("https://game/two"),
            "main",
            NodeUrl.parse("tcp://game:7002"),
            "other",
            NodeUrl.parse("tcp://elsewhere:7003"));
    var bound = new Address("n2", Map.of("line", 2));

    assertThat(ClientAddress.withUrls(HIDDEN, urls))
        .isEqualTo(new Address("game", Map.of("main", 7002)));
    assertThat(ClientAddress.withUrls(bound, urls)).isEqualTo(bound);
  }

  @Test
  void theOriginOfAnAdvertisedUrlIsLetIn() {
    cluster.putServing(2, advertising("https://game/two"));
    var origins = new NodeOrigins(null);
    origins.note(cluster.members());

    assertThat(origins.contains("https://game")).isTrue();
    assertThat(origins.contains("https://game:8443")).isFalse();
  }

  @Test
  void namesAFewOfMany() {
    for (int id = 2; id < 32; id++) {
      cluster.put(id, SERVING, 0);
    }
    assertThat(directory.draw("main", false, 0, random))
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
      sessions[directory.draw("main", false, sessions[1], random).get(0).getPort()]++;
    }
    for (int id = 2; id <= 4; id++) {
      assertThat(sessions[id]).isBetween(2850, 3150);
    }
  }
}
