package io.sgs.simulation.check;

import io.sgs.simulation.history.Attempt;
import io.sgs.simulation.history.Frame;
import io.sgs.simulation.history.Op;
import java.util.List;

/**
 * A channel's members are those that commit order gives, both for game code and for a broadcast.
 */
final class ChannelRule implements Rule {
  private final Peers peers;

  ChannelRule(Peers peers) {
    this.peers = peers;
  }

  @Override
  public void replay(Attempt attempt, Op op) {
    if (op instanceof Op.Join join) {
      Peer peer = peers.connected(join.connection());
      if (peer.channels.add(join.channel())) {
        peer.owe(new Frame(Frame.Kind.JOINED, join.channel(), ""), true);
      }
    } else if (op instanceof Op.Leave leave) {
      leave(peers.get(leave.connection()), leave.channel());
    } else if (op instanceof Op.LeaveAll all) {
      membersOf(all.channel()).forEach(peer -> leave(peer, all.channel()));
    } else if (op instanceof Op.Members members) {
      List<Integer> serial =
          membersOf(members.channel()).stream().map(peer -> peer.connection).toList();
      Breach.unless(
          members.sortedConnections().equals(serial),
          "Not serializable: %s, where commit order gives %s.",
          members,
          serial);
    } else if (op instanceof Op.Broadcast send
        && (send.sender() == 0 || peers.get(send.sender()).channels.contains(send.channel()))) {
      var frame = new Frame(Frame.Kind.CHANNEL_MESSAGE, send.channel(), send.text());
      membersOf(send.channel()).forEach(peer -> peer.owe(frame, send.reliable()));
    }
  }

  private static void leave(Peer peer, String channel) {
    if (peer.leave(channel)) {
      peer.owe(new Frame(Frame.Kind.LEFT, channel, ""), true);
    }
  }

  private List<Peer> membersOf(String channel) {
    return peers.where(peer -> peer.channels.contains(channel));
  }
}
