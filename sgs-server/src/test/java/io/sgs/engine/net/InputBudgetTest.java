package io.sgs.engine.net;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.protocol.SessionLink;
import io.sgs.protocol.darkstar.DarkstarProtocol;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class InputBudgetTest {
  private final InputBudget budget = new InputBudget(50_000);
  private final List<EmbeddedPeer> peers = new ArrayList<>();

  @AfterEach
  void closePeers() {
    peers.forEach(EmbeddedPeer::close);
  }

  /** Logs in and sends the start of the largest frame there is. */
  private EmbeddedPeer holding(int bytes) {
    EmbeddedPeer peer = new EmbeddedPeer(new DarkstarProtocol(), budget);
    peers.add(peer);
    peer.sendHex("0008 10 05 000161 000162");
    peer.sendHex("ffff30" + "00".repeat(bytes - 3));
    return peer;
  }

  @Test
  void largestHolderIsShedWhoeverPassesTheLimit() {
    EmbeddedPeer small = holding(10_000);
    EmbeddedPeer large = holding(30_000);
    EmbeddedPeer last = holding(10_000);
    assertThat(peers).allMatch(EmbeddedPeer::isOpen);

    holding(100);
    peers.forEach(peer -> peer.advance(Duration.ZERO));
    assertThat(large.session.events.drain()).containsExactly("closed");
    assertThat(small.isOpen() && last.isOpen()).isTrue();
  }

  @Test
  void headerThatPromisesMuchHoldsLittle() {
    for (int i = 0; i < 100; i++) {
      holding(3);
    }
    peers.forEach(peer -> peer.advance(Duration.ZERO));
    assertThat(peers).allMatch(EmbeddedPeer::isOpen);
  }

  @Test
  void finishedFramesAndClosedConnectionsGiveTheirShareBack() {
    holding(45_000).send(new byte[65_537 - 45_000]);
    holding(45_000).close();
    EmbeddedPeer last = holding(45_000);
    assertThat(last.isOpen()).isTrue();
  }

  @Test
  void inputReadDuringAPauseCountsToo() {
    EmbeddedPeer peer = holding(3);
    peer.engine(SessionLink::pauseReading);
    peer.send(new byte[60_000]);
    assertThat(peer.session.events.drain()).containsExactly("closed");
  }
}
