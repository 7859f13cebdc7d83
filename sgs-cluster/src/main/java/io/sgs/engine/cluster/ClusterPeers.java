package io.sgs.engine.cluster;

import com.google.common.collect.Sets;
import io.sgs.app.Delivery;
import io.sgs.engine.boot.BuildRegistration;
import io.sgs.engine.boot.Peers;
import io.sgs.engine.session.Connection;
import io.sgs.engine.session.LoginRecord;
import io.sgs.engine.session.Output;
import io.sgs.engine.session.ResumableConnection;
import io.sgs.engine.store.StoreFailedException;
import io.sgs.engine.txn.Transaction;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * The other nodes of a cluster, as of this node's last lease renewal.
 *
 * <p>A notice travels in its node's delivery log, as a message to a session that cannot exist. So a
 * node of release 0.1.0, which may read any log, passes over it.
 */
final class ClusterPeers implements Peers, Cluster.Listener {
  private static final long NOTICE_ADDRESS = -1;
  private static final long LOOK_AGAIN_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

  private final Cluster cluster;
  private final int node;
  private final ClusterRouter router;
  private final Supplier<BuildRegistration> serving;
  private final List<Runnable> onNodeGone = new CopyOnWriteArrayList<>();
  private volatile Consumer<byte[]> onNotice = notice -> {};
  private volatile LongConsumer onDrain = players -> {};

  /** The members at the last renewal, by id. The thread that renews the lease owns this. */
  private Map<Integer, Boolean> isLive = Map.of();

  ClusterPeers(SharedStore store, ClusterRouter router, Supplier<BuildRegistration> serving) {
    this.cluster = store.cluster();
    this.node = store.node();
    this.router = router;
    this.serving = serving;
    renewed();
    cluster.listen(this);
  }

  @Override
  public boolean isOtherLiveNode(int other) {
    // The last number is read first, since a later one could count a node that the members lack.
    return other != node
        && (other > cluster.lastNode()
            || member(other).filter(found -> found.state() != Cluster.State.GONE).isPresent());
  }

  private Optional<Cluster.Member> member(int id) {
    return cluster.members().stream().filter(member -> member.id() == id).findFirst();
  }

  @Override
  public void onNodeGone(Runnable action) {
    onNodeGone.add(action);
  }

  /** A node that came and went between two renewals shows as gone to the node that removes it. */
  @Override
  public void renewed() {
    Map<Integer, Boolean> before = isLive;
    isLive =
        cluster.members().stream()
            .collect(
                Collectors.toMap(Cluster.Member::id, each -> each.state() != Cluster.State.GONE));
    boolean someoneLeft =
        Sets.union(before.keySet(), isLive.keySet()).stream()
            .anyMatch(id -> before.getOrDefault(id, true) && !isLive.getOrDefault(id, false));
    if (someoneLeft) {
      onNodeGone.forEach(Runnable::run);
    }
  }

  @Override
  public void leaseLost(StoreFailedException cause) {}

  @Override
  public List<Peer> serving() {
    return cluster.members().stream()
        .filter(member -> member.id() != node && member.state() == Cluster.State.SERVING)
        .map(
            member -> new Peer(member.id(), NodeDirectory.isReachable(member), member.attributes()))
        .toList();
  }

  @Override
  public int build() {
    return ((ClusterBuild) serving.get()).stored().order();
  }

  @Override
  public void publish(Supplier<Map<String, String>> attributes) {
    cluster.publish(attributes);
  }

  @Override
  public boolean isDraining() {
    return member(node).filter(own -> own.state() == Cluster.State.DRAINING).isPresent();
  }

  @Override
  public void onDrain(LongConsumer shed) {
    onDrain = shed;
  }

  void shed(long players) {
    onDrain.accept(players);
  }

  @Override
  public List<Integer> nodesOf(Transaction txn, String player) {
    return Arrays.stream(SharedRoster.sessionsNamed(txn, player))
        .mapToObj(id -> LoginRecord.read(txn, id))
        .filter(Objects::nonNull)
        .map(login -> login.home().node())
        .filter(home -> home != node)
        .distinct()
        .toList();
  }

  @Override
  public void tell(Transaction txn, int other, byte[] notice) {
    assert other != node;
    router.logFor(txn, new Output.Send(NOTICE_ADDRESS, notice, Delivery.RELIABLE), other);
  }

  @Override
  public void onNotice(Consumer<byte[]> listener) {
    onNotice = listener;
  }

  /** Is shown each item that another node has added to this one's log. */
  void received(Output output) {
    if (output instanceof Output.Send send && send.sessionId() == NOTICE_ADDRESS) {
      onNotice.accept(send.payload());
    }
  }

  @Override
  public void send(Connection client, int other, Consumer<String> refused) {
    if (client instanceof ResumableConnection resumable) {
      client.loop().execute(() -> send(new RedirectingGateway.Client(resumable), other, refused));
    } else {
      refused.accept("Its session is not resumable. Log in with resuming turned on.");
    }
  }

  private void send(RedirectingGateway.Client client, int other, Consumer<String> refused) {
    if (!isOtherLiveNode(other) || client.connection().isClosed()) {
      return;
    }
    Cluster.Member target = member(other).orElse(null);
    if (target == null || target.state() == Cluster.State.STARTING) {
      // This node learns the address of a new one with its next renewal.
      client.connection().loop().executeAfter(LOOK_AGAIN_NANOS, () -> send(client, other, refused));
      return;
    }
    String reason = client.whyNotTo(target);
    if (reason == null) {
      client.sendTo(target);
    } else if (isDraining()) {
      // The client has to leave in any case, and a balancer may well lead it to that node.
      client.sendAnywhere();
    } else {
      refused.accept(reason);
    }
  }
}
