package io.sgs.simulation.game;

import com.google.common.collect.Streams;
import io.sgs.app.AppContext;
import io.sgs.app.Channel;
import io.sgs.app.ChannelListener;
import io.sgs.app.ClientSession;
import io.sgs.app.Delivery;
import io.sgs.simulation.history.Cause;
import io.sgs.simulation.history.Op;
import java.io.Serializable;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Channels that are made, joined, spoken in, emptied and removed. No name is used twice. */
final class Channels {
  private static final int ROOMS = 2;

  private Channels() {}

  static void join(Turn turn) {
    Channel channel = open(turn, pickSlot(turn));
    ClientSession session = Whispers.findSomeone(turn);
    if (session != null) {
      channel.join(session);
      turn.did(new Op.Join(channel.getName(), Whispers.connectionOf(session)));
    }
  }

  static void broadcast(Turn turn) {
    Channel channel = open(turn, pickSlot(turn));
    // A session counts as a sender only once it is accepted.
    boolean hasSender = turn.dice.chance(0.2) && !(turn.cause() instanceof Cause.Login);
    send(turn, channel, hasSender ? Whispers.findSomeone(turn) : null);
  }

  static void other(Turn turn) {
    String slot = pickSlot(turn);
    Channel channel = open(turn, slot);
    String name = channel.getName();
    switch (turn.dice.below(12)) {
      case 0 -> {
        channel.leaveAll();
        turn.did(new Op.LeaveAll(name));
      }
      case 1 -> {
        AppContext.getDataManager().removeObject(channel);
        turn.did(new Op.LeaveAll(name));
        turn.cells.remove(slot, turn.cells.get(slot));
      }
      case 2, 3, 4, 5 -> {
        ClientSession session = Whispers.findSomeone(turn);
        if (session != null) {
          channel.leave(session);
          turn.did(new Op.Leave(name, Whispers.connectionOf(session)));
        }
      }
      default ->
          turn.did(
              new Op.Members(
                  name,
                  Streams.stream(channel.getSessions())
                      .map(Whispers::connectionOf)
                      .sorted()
                      .toList()));
    }
  }

  private static String pickSlot(Turn turn) {
    return "room." + turn.dice.below(ROOMS);
  }

  private static Channel open(Turn turn, String slot) {
    Cells.Cell room = turn.cells.find(slot);
    if (room != null) {
      return AppContext.getChannelManager().getChannel(room.text);
    }
    String name = "room" + turn.uniqueText();
    Channel channel =
        AppContext.getChannelManager()
            .createChannel(name, new Listener(), Whispers.pickDelivery(turn));
    turn.cells.bind(slot, name, null);
    return channel;
  }

  private static void send(Turn turn, Channel channel, @Nullable ClientSession sender) {
    String text = turn.messageText();
    boolean reliable = channel.getDelivery() == Delivery.RELIABLE;
    String name = channel.getName();
    channel.send(sender, turn.payload(text));
    turn.did(
        new Op.Broadcast(name, sender == null ? 0 : Whispers.connectionOf(sender), text, reliable));
  }

  private record Listener() implements ChannelListener, Serializable {
    @Override
    public void receivedMessage(Channel channel, ClientSession sender, ByteBuffer message) {
      Turn turn = SimulatedGame.turnFor(Whispers.connectionOf(sender), message);
      send(turn, channel, sender);
      turn.playOrFail();
    }
  }
}
