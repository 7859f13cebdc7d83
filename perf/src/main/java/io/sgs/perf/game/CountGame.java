package io.sgs.perf.game;

import io.sgs.app.AppContext;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.DataManager;
import io.sgs.app.Delivery;
import io.sgs.app.ManagedObject;
import io.sgs.app.ManagedReference;
import io.sgs.app.NameNotBoundException;
import java.io.Serializable;
import java.nio.ByteBuffer;

/**
 * Answers each message with how many it has handled before. Now and then it also counts aloud in
 * the player's room, so that clients are sent things while they are away. It has no code for
 * resuming.
 */
public final class CountGame extends LoadGame {
  private static final long serialVersionUID = 1;
  private static final int ROOM_SIZE = 10;

  /** Whether this message of this player, both counted from 0, makes its room count. */
  public static boolean isAnnounced(int player, long sequence) {
    return (player + sequence) % ROOM_SIZE == 0;
  }

  public static int roomSize(int player, int players) {
    return Math.min(ROOM_SIZE, players - player / ROOM_SIZE * ROOM_SIZE);
  }

  @Override
  public ClientSessionListener loggedIn(ClientSession session) {
    int player = Integer.parseInt(session.getName().substring("player-".length()));
    String room = "room." + player / ROOM_SIZE;
    DataManager data = AppContext.getDataManager();
    Counter aloud;
    try {
      aloud = (Counter) data.getBinding(room);
    } catch (NameNotBoundException e) {
      aloud = new Counter();
      data.setBinding(room, aloud);
    }
    Channels.named(room, Delivery.RELIABLE).join(session);
    return new Counting(
        session, player, room, data.createReference(new Counter()), data.createReference(aloud));
  }

  private static final class Counter implements ManagedObject, Serializable {
    private static final long serialVersionUID = 1;
    long count;
  }

  private static final class Counting extends Visitor {
    private static final long serialVersionUID = 1;
    private final int player;
    private final String room;
    private final ManagedReference<Counter> own;
    private final ManagedReference<Counter> aloud;

    Counting(
        ClientSession session,
        int player,
        String room,
        ManagedReference<Counter> own,
        ManagedReference<Counter> aloud) {
      super(session);
      this.player = player;
      this.room = room;
      this.own = own;
      this.aloud = aloud;
    }

    @Override
    public void receivedMessage(ByteBuffer message) {
      long before = own.getForUpdate().count++;
      session()
          .send(
              ByteBuffer.allocate(Long.BYTES + message.remaining())
                  .putLong(before)
                  .put(message)
                  .flip());
      if (isAnnounced(player, before)) {
        Channels.named(room, Delivery.RELIABLE)
            .send(
                null, ByteBuffer.allocate(Long.BYTES).putLong(aloud.getForUpdate().count++).flip());
      }
    }
  }
}
