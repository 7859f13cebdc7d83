package io.sgs.simulation.game;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import io.sgs.app.AppContext;
import io.sgs.app.AppListener;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.CurrentServer;
import io.sgs.app.DataManager;
import io.sgs.app.Delivery;
import io.sgs.app.ManagedReference;
import io.sgs.records.Refusal;
import io.sgs.simulation.history.Cause;
import io.sgs.simulation.history.Op;
import io.sgs.simulation.seed.Fault;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** Plays a turn in each callback, and reads the whole world back at each boot. */
public final class SimulatedGame implements AppListener, Serializable {
  private static final long serialVersionUID = 1;

  @Override
  public void initialize(Properties properties) {
    var turn = new Turn(new Cause.Boot(), Workload.current().dice.nextSeed(), 0);
    turn.cells.next(null); // On a second call this would find a name.
    Accounts.create(turn);
    Bindings.create(turn);
    Arenas.createItems(turn);
    if (turn.dice.chance(0.01) && !turn.isCalm()) {
      Tasks.scheduleCrowd(turn);
    }
  }

  @Override
  public void started(Properties properties) {
    if (!CurrentServer.get().isReloaded()) {
      Bindings.readAll(new Turn(new Cause.Boot(), 0, 0));
      return;
    }
    Workload workload = Workload.current();
    new Turn(new Cause.StartUp(), workload.dice.nextSeed(), 0)
        .playOrFail(workload.faults.strikes(Fault.START_UP_FAILURE) ? 1 : 0);
  }

  @Override
  public @Nullable ClientSessionListener loggedIn(ClientSession session) {
    Workload workload = Workload.current();
    int connection = Whispers.connectionOf(session);
    var turn = new Turn(new Cause.Login(connection), workload.dice.nextSeed(), 0);
    DataManager data = AppContext.getDataManager();
    workload.recorder.sessionCreated(data.getObjectId(session).longValueExact(), connection);
    turn.play();
    if (turn.isCalm() || turn.dice.chance(0.9)) {
      return new Listener(
          connection,
          data.createReference(session),
          turn.dice.nextSeed(),
          requireNonNull(new Mirrors().loggedIn(session)));
    }
    turn.did(new Op.Refuse());
    if (turn.dice.chance(0.5)) {
      throw new Mishap(false); // Unlike in other callbacks, what it did still commits.
    }
    return null;
  }

  static Turn turnFor(int connection, ByteBuffer message) {
    List<String> words = Splitter.on(' ').limit(3).splitToList(US_ASCII.decode(message));
    return new Turn(
        new Cause.Message(connection, Integer.parseInt(words.get(0))),
        Long.parseLong(words.get(1)),
        0);
  }

  private record Listener(
      int connection,
      ManagedReference<ClientSession> session,
      long seed,
      ClientSessionListener records)
      implements ClientSessionListener, Serializable {
    @Override
    public void receivedMessage(ByteBuffer message) {
      Turn turn = turnFor(connection, message);
      ByteBuffer json = jsonIn(message);
      if (json == null) {
        Whispers.send(turn, session.get(), Delivery.RELIABLE);
        turn.playOrFail();
        return;
      }
      records.receivedMessage(json.duplicate());
      if (US_ASCII.decode(json).toString().contains(Mirrors.Play.class.getSimpleName())) {
        turn.playOrFail();
        if (turn.dice.chance(0.1)) {
          turn.did(new Op.Fail());
          throw new Refusal("no");
        }
      }
    }

    @Override
    public void messageFailed(ByteBuffer message, Throwable failure) {
      ByteBuffer json = jsonIn(message);
      if (json != null) {
        records.messageFailed(json, failure);
      }
    }

    /** What follows the number and the seed, if that is for the record layer. */
    private static @Nullable ByteBuffer jsonIn(ByteBuffer message) {
      int start = US_ASCII.decode(message.rewind()).toString().indexOf('{');
      return start < 0 ? null : message.position(start);
    }

    @Override
    public void dropped() {
      new Turn(new Cause.Dropped(connection), Workload.current().dice.nextSeed(), 0).playOrFail();
    }

    @Override
    public void resumed() {
      new Turn(new Cause.Resumed(connection), Workload.current().dice.nextSeed(), 0).playOrFail();
    }

    @Override
    public void disconnected(boolean graceful) {
      var turn = new Turn(new Cause.Disconnect(connection, graceful), seed, 0);
      records.disconnected(graceful);
      turn.playOrFail();
    }
  }
}
