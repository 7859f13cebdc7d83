package io.sgs.example.snowman;

import static io.sgs.example.snowman.Messages.readPoint;

import io.sgs.app.AppContext;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.ManagedObject;
import io.sgs.app.ManagedReference;
import io.sgs.app.MissedRuns;
import io.sgs.app.ObjectNotFoundException;
import io.sgs.app.Task;
import java.io.Serializable;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A logged-in human, who has a ticket, a snowman or neither. Turns messages into actions.
 *
 * <p>If {@code disconnected} fails, the server removes the session all the same, and does not call
 * again. So a player may outlive its session, and is also a task that clears up after that.
 */
final class Player implements ClientSessionListener, Task, ManagedObject, Serializable {
  private static final long serialVersionUID = 1;

  /** People who have played together get this many times the usual wait to ask for a rematch. */
  private static final int REMATCH_PATIENCE = 4;

  private static final long SESSION_CHECK_MILLIS = 60_000;

  private final ManagedReference<ClientSession> session;
  private @Nullable ManagedReference<Ticket> ticket;
  private @Nullable ManagedReference<Snowman> snowman;
  private boolean hadCompany;
  private boolean droppedFromLobby;

  /** The original's clients never say HELLO, and must not be sent what they would not know. */
  private boolean saidHello;

  Player(ClientSession session) {
    this.session = AppContext.getDataManager().createReference(session);
    AppContext.getTaskManager()
        .schedulePeriodicTask(this, SESSION_CHECK_MILLIS, SESSION_CHECK_MILLIS, MissedRuns.SKIP);
  }

  @Override
  public void receivedMessage(ByteBuffer message) {
    try {
      byte opcode = message.get();
      if (opcode == Messages.HELLO) {
        greet();
      } else if (opcode == Messages.REMATCH) {
        rematch();
      } else if (opcode == Messages.RECAP) {
        recap();
      } else if (opcode == Messages.LEAVE) {
        leave();
      } else if (snowman != null) {
        act(snowman.get(), opcode, message);
      }
    } catch (BufferUnderflowException cutShort) {
      // Like an unknown opcode, it gets no reply. Logging it would let a client flood the log.
    }
  }

  private static void act(Snowman me, byte opcode, ByteBuffer message) {
    switch (opcode) {
      case Messages.MOVEME -> me.move(readPoint(message), readPoint(message));
      case Messages.ATTACK -> me.attack(message.getInt(), readPoint(message));
      case Messages.GETFLAG -> me.grab(message.getInt(), readPoint(message));
      case Messages.SCORE -> me.score(readPoint(message));
      case Messages.READY -> me.match().ready(me.id());
      case Messages.CHAT -> me.say(Messages.readText(message));
      default -> {}
    }
  }

  @Override
  public void disconnected(boolean graceful) {
    remove();
  }

  @Override
  public void run() {
    if (!hasSession()) {
      remove();
    }
  }

  void remove() {
    leave();
    AppContext.getDataManager().removeObject(this);
  }

  /** The page may have been closed for good, so nobody waits for it. Its snowman stays. */
  @Override
  public void dropped() {
    droppedFromLobby = ticket != null;
    if (droppedFromLobby) {
      leave();
    } else if (snowman != null) {
      snowman.get().match().ready(snowman.get().id());
    }
  }

  @Override
  public void resumed() {
    if (droppedFromLobby) {
      queueUp();
    }
  }

  ClientSession session() {
    return session.get();
  }

  boolean hasSession() {
    try {
      session.get();
      return true;
    } catch (ObjectNotFoundException removed) {
      return false;
    }
  }

  boolean saidHello() {
    return saidHello;
  }

  void queueUp() {
    Lobby lobby = Lobby.get();
    long waitMillis = lobby.rules().lobbyWaitMillis();
    lobby.enter(this, hadCompany ? waitMillis * REMATCH_PATIENCE : waitMillis);
  }

  void hold(Ticket ticket) {
    this.ticket = AppContext.getDataManager().createReference(ticket);
  }

  void control(Snowman snowman) {
    leave();
    this.snowman = AppContext.getDataManager().createReference(snowman);
  }

  void matchEnded(boolean hadCompany) {
    this.hadCompany = hadCompany;
    sendScores();
  }

  /** Leaves the lobby or the match. */
  void leave() {
    if (ticket != null) {
      ticket.get().remove();
    } else if (snowman != null) {
      snowman.get().match().leave(snowman.get());
    }
    ticket = null;
    snowman = null;
  }

  private void greet() {
    saidHello = true;
    session().send(Messages.welcome(Lobby.get().rules().pace(), Scenery.get().map()));
    sendScores();
  }

  private void rematch() {
    if (ticket == null && (snowman == null || snowman.get().match().isOver())) {
      leave();
      queueUp();
    }
  }

  /** The page asks for this, so that it follows any moves that the page had to send again. */
  private void recap() {
    if (!saidHello) {
      return;
    }
    if (snowman != null) {
      Match match = snowman.get().match();
      match.recap(snowman.get().id(), session());
      if (match.isOver()) {
        sendScores();
      }
    } else {
      var phase = ticket == null ? Messages.Phase.OVER : Messages.Phase.LOBBY;
      session().send(Messages.recap(phase, List.of(), List.of()));
    }
  }

  private void sendScores() {
    if (saidHello && session().isConnected()) {
      Leaderboard board = Leaderboard.get();
      session().send(Messages.scores(board.scoreOf(session().getName()), board.top()));
    }
  }
}
