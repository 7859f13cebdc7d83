package io.sgs.example.snowman;

import io.sgs.app.AppContext;
import io.sgs.app.ManagedObject;
import io.sgs.app.ManagedReference;
import io.sgs.app.PeriodicTaskHandle;
import io.sgs.app.Task;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A team's flag: at home, carried, or dropped and waiting to go home. */
final class Flag implements Task, ManagedObject, Serializable {
  private static final long serialVersionUID = 1;
  private static final int NOBODY = 0;
  private static final long RETURN_MILLIS = 40_000;

  private final ManagedReference<Match> match;
  private final Team team;
  private Point position;
  private int carrierId = NOBODY;

  /** Periodic, though it runs once at most, because such a task can be cancelled. */
  private @Nullable PeriodicTaskHandle returnTimer;

  Flag(Match match, Team team) {
    this.match = AppContext.getDataManager().createReference(match);
    this.team = team;
    this.position = team.home();
  }

  int id() {
    return team.flagId;
  }

  int carrierId() {
    return carrierId;
  }

  boolean isCarried() {
    return carrierId != NOBODY;
  }

  Point position() {
    Snowman carrier = match.get().snowman(carrierId);
    return carrier == null ? position : carrier.position();
  }

  boolean liesWithin(double distance, Point point) {
    return !isCarried() && position.isWithin(distance, point);
  }

  void attachTo(int snowmanId) {
    cancelReturn();
    carrierId = snowmanId;
    match.get().broadcast(Messages.attachObj(team.flagId, snowmanId));
  }

  /** There is no message for this. Clients see the carrier fall or leave. */
  void dropAt(Point point) {
    carrierId = NOBODY;
    position = point;
    long delay = RETURN_MILLIS / match.get().rules().pace();
    returnTimer = AppContext.getTaskManager().schedulePeriodicTask(this, delay, delay);
  }

  /** Goes home. */
  @Override
  public void run() {
    cancelReturn();
    if (match.get().isPlaying()) {
      position = team.home();
      match.get().broadcast(Messages.respawn(team.flagId, position));
    }
  }

  private void cancelReturn() {
    if (returnTimer != null) {
      returnTimer.cancel();
      returnTimer = null;
    }
  }
}
