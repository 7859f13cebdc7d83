package io.sgs.engine.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import io.sgs.engine.testing.Journal;
import io.sgs.engine.testing.Player;
import io.sgs.engine.testing.TestLink;
import io.sgs.engine.testing.TestWorld;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;

/** Starts nodes on real threads, and stops them after the test. */
abstract class OnThreads {
  private final List<TestWorld> started = new CopyOnWriteArrayList<>();

  TestWorld start(String url, String... settings) {
    TestWorld node =
        TestWorld.on(
            PostgresStore::join, false, ObjectArrays.concat("sgs.cluster.url=" + url, settings));
    started.add(node);
    return node;
  }

  void kill(TestWorld node) {
    started.remove(node);
    node.kill();
  }

  @AfterEach
  void stopNodes() {
    List<TestWorld> nodes = List.copyOf(started);
    nodes.forEach(this::kill);
    nodes.forEach(node -> assertThat(node.failures()).isEmpty());
  }

  /** Each player's messages are noted in the journal, and answered. */
  static TestLink enter(TestWorld node, String name) {
    node.onLogin(
        session ->
            new Player(
                session,
                (self, text) -> {
                  Journal.add(text);
                  self.send(TestLink.bytes("noted " + text));
                }));
    TestLink link = node.login(name);
    assertThat(link.next()).isEqualTo("accepted");
    return link;
  }
}
