package io.sgs.perf.game;

import io.sgs.app.AppContext;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.Delivery;
import io.sgs.app.ManagedReference;
import io.sgs.app.Task;
import io.sgs.engine.task.DurableTasks;
import io.sgs.engine.txn.Transaction;
import io.sgs.perf.loot.LootGame;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * The bank of {@link TransferGame}, a room in which all members broadcast, and a periodic task for
 * each player, beside the matches of {@link LootGame}. It has no code for nodes or for resuming.
 */
public final class FailoverGame extends LoadGame {
  /** Then how many transfers came before, the amount moved, and the rest of the request. */
  public static final byte REPLY = 0;

  /** Then how many runs came before, and the milliseconds since the first was due. */
  public static final byte TICK = 1;

  public static final int TICK_MILLIS = 1000;
  public static final int ROOM_SIZE = 10;

  private static final long serialVersionUID = 1;
  private static final String PLAYER = "player-";

  @Override
  public void initialize(Properties properties) {
    TransferGame.openAccounts(properties);
  }

  @Override
  public void started(Properties properties) {
    new LootGame().started(properties);
  }

  @Override
  public @Nullable ClientSessionListener loggedIn(ClientSession session) {
    if (session.getName().startsWith(LootGame.PLAYER)) {
      return new LootGame().loggedIn(session);
    } else if (!session.getName().startsWith(PLAYER)) {
      return new TransferGame.Customer(session);
    }
    int player = Integer.parseInt(session.getName().substring(PLAYER.length()));
    Channels.named("room." + player / ROOM_SIZE, Delivery.RELIABLE).join(session);
    int delayMillis = 1 + AppContext.getTaskManager().random().nextInt(TICK_MILLIS);
    AppContext.getTaskManager()
        .schedulePeriodicTask(
            new Tick(session, applicationMillis() + delayMillis), delayMillis, TICK_MILLIS);
    return new Player(session);
  }

  /** Only the clock that schedules a task can tell how many runs it should have had. */
  private static long applicationMillis() {
    return DurableTasks.applicationMillis(Transaction.current());
  }

  private static final class Player extends Visitor {
    private static final long serialVersionUID = 1;

    private int transfers;

    Player(ClientSession session) {
      super(session);
    }

    @Override
    public void receivedMessage(ByteBuffer message) {
      ByteBuffer result = TransferGame.Customer.transfer(message.position(1));
      ByteBuffer reply = ByteBuffer.allocate(1 + Integer.BYTES + result.remaining());
      session().send(reply.put(REPLY).putInt(transfers++).put(result).flip());
    }
  }

  private static final class Tick implements Task, Serializable {
    private static final long serialVersionUID = 1;

    private final ManagedReference<ClientSession> session;
    private final long firstMillis;
    private int runs;

    Tick(ClientSession session, long firstMillis) {
      this.session = AppContext.getDataManager().createReference(session);
      this.firstMillis = firstMillis;
    }

    @Override
    public void run() {
      ByteBuffer tick = ByteBuffer.allocate(1 + Integer.BYTES + Long.BYTES);
      tick.put(TICK).putInt(runs++).putLong(applicationMillis() - firstMillis);
      session.get().send(tick.flip());
    }
  }
}
