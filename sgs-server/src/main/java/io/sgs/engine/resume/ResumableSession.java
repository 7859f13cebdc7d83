package io.sgs.engine.resume;

import static java.util.Objects.requireNonNull;

import io.sgs.engine.delivery.Logged;
import io.sgs.engine.delivery.Recipient;
import io.sgs.engine.delivery.Unacknowledged;
import io.sgs.engine.outbox.Outbound;
import io.sgs.engine.session.Connection;
import io.sgs.engine.session.Session;
import io.sgs.engine.txn.Listeners;
import io.sgs.engine.txn.Transaction;
import io.sgs.protocol.ResumeRequest;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * A session that outlives its connections.
 *
 * <p>It is <em>streaming</em>, <em>dropped</em>, or in between while a new connection waits for its
 * {@link LinkChange}. That event follows all that earlier connections handed in, so by its release
 * the count of handled messages is final, and the client can send again from there.
 *
 * <p>The client's place in the other direction is a position and a count of messages since. Only
 * the position ever acknowledges anything, so a request may be repeated.
 */
final class ResumableSession extends Session implements Recipient {
  static final String GONE = "The session has ended. Log in again.";

  private static final String OUT_OF_STEP =
      "The server does not have what this client has seen, as after a restore. Log in again.";
  private static final String TOO_FAR_BEHIND = "The session fell too far behind. Log in again.";
  private static final int MAX_QUEUED_RESUMES = 4;

  private final Resumption resumption;

  // Guarded by this.
  private final Unacknowledged unacknowledged;
  private @Nullable ResumeKeys keys; // set before the welcome
  private boolean recovered;
  private long generation; // of the oldest key that is still good
  private boolean keyUnconfirmed;
  private long ceiling = ResumeRecord.NO_CEILING;
  private long droppedAtMillis = ResumeRecord.LINKED;
  private long trailEnd =
      Unacknowledged.NONE; // where it came from another node, while that matters
  private boolean welcomed;
  private boolean streaming;
  private int queuedResumes;
  private boolean watched;
  private boolean gone;

  private volatile long handledCount; // written by effects
  private boolean moved; // effects only

  ResumableSession(Resumption resumption) {
    super(resumption.sessions());
    this.resumption = resumption;
    this.unacknowledged = new Unacknowledged(resumption.log());
  }

  @Override
  protected void store(Transaction txn, long storedId) {
    var record =
        new ResumeRecord(ResumeKeys.random(), 0, ResumeRecord.LINKED, ResumeRecord.NO_CEILING);
    record.write(txn, storedId);
    synchronized (this) {
      keys = record.keys(); // The last attempt is the one that counts.
    }
  }

  /** Makes it the session that an earlier boot, or another node, has stored. */
  synchronized void recover(ResumeRecord stored) {
    recovered = true;
    keys = stored.keys();
    generation = stored.generation();
    ceiling = stored.ceiling();
    droppedAtMillis = stored.droppedAtMillis();
  }

  /** Lets what the log holds for it be delivered again, before its login record is adopted. */
  void recoverAtBoot(long storedId, ResumeRecord stored, long handled) {
    recover(stored);
    storedAs(storedId, Listeners.NONE, 0);
    handledCount = handled;
  }

  /** Goes on after a move, with what other nodes had sent it. */
  synchronized void arrive(Moves.Arrival arrival, Iterable<Logged> missed, long handled) {
    Move.Caller caller = arrival.caller();
    if (!gone) {
      unacknowledged.addEarlier(missed);
      handledCount = handled;
      trailEnd = arrival.position();
      begin();
    }
    if (caller != null && !caller.connection().isClosed()) {
      resume(caller.connection(), caller.request());
    }
  }

  /** The log, which ends at {@code position}, has been delivered again after a boot. */
  synchronized void recoveredThrough(long position) {
    ceiling = Math.min(ceiling, position);
  }

  @Override
  protected synchronized void welcome() {
    welcomed = true;
    resumption.add(this);
    if (connection() instanceof ResumableConnection first) {
      streaming = true;
      first.accept(requireNonNull(keys).key(id(), generation), resumption.limits().grace());
    } else if (droppedAtMillis == ResumeRecord.LINKED) {
      drop();
    } else {
      watch();
    }
  }

  @Override
  public synchronized void deliver(Logged message) {
    if (unacknowledged.add(message) && streaming) {
      post(message);
    }
    watch();
    keepToBacklog();
  }

  @Override
  public synchronized void offer(Outbound message) {
    if (streaming) {
      post(message);
    }
  }

  synchronized void acknowledge(ResumableConnection from, long position) {
    if (from != connection()) {
      return;
    }
    unacknowledged.acknowledge(position);
    if (keyUnconfirmed) {
      keyUnconfirmed = false;
      long confirmed = ++generation;
      add(new LinkChange(this, "Retiring a key", stored -> stored.linkedWith(confirmed), () -> {}));
    }
  }

  synchronized void logOut(ResumableConnection from) {
    if (from == connection()) {
      end(true);
    }
  }

  @Override
  protected synchronized void overloadedBy(Connection from) {
    ((ResumableConnection) from).cut();
    lost(from);
  }

  @Override
  protected synchronized void lost(Connection closed) {
    if (closed != connection()) {
      return;
    }
    if (welcomed && !isEnding()) {
      drop();
      keepToBacklog();
    } else {
      end(false);
    }
  }

  private void drop() {
    setConnection(null);
    streaming = false;
    long now = resumption.nowMillis();
    droppedAtMillis = now;
    watch();
    if (!sessions().isStopping()) {
      add(new LinkChange(this, "dropped", stored -> stored.droppedAt(now), () -> {}));
    }
  }

  /** Returns why it cannot go on as the client asks, or null if it can. */
  synchronized @Nullable String objectionTo(ResumeRequest request) {
    if (!welcomed) {
      return null;
    }
    endIfGraceIsOver();
    if (generationOf(request) == ResumeKeys.NO_GENERATION || isEnding()) {
      return GONE;
    }
    return request.handled() > handledCount
            || !unacknowledged.continuesFrom(request.position(), request.receivedSince(), ceiling)
        ? OUT_OF_STEP
        : null;
  }

  private synchronized long generationOf(ResumeRequest request) {
    return requireNonNull(keys).generationOf(request.key(), generation);
  }

  /** Returns false, having done nothing, if it has no objection. */
  synchronized boolean turnAway(ResumableConnection next, ResumeRequest request) {
    String objection = objectionTo(request);
    if (objection == null) {
      return false;
    }
    if (objection.equals(OUT_OF_STEP)) {
      forceOff(OUT_OF_STEP);
    }
    next.dismiss(objection);
    return true;
  }

  /** Takes {@code next} as its connection, or tells it why not. */
  synchronized void resume(ResumableConnection next, ResumeRequest request) {
    if (!gone && turnAway(next, request)) {
      return;
    }
    if (gone || !welcomed || queuedResumes == MAX_QUEUED_RESUMES) {
      next.cut();
    } else {
      long presented = generationOf(request);
      if (connection() instanceof ResumableConnection halfOpen) {
        halfOpen.cut();
        drop();
      }
      setConnection(next);
      generation = presented;
      queuedResumes++;
      unacknowledged.acknowledge(request.position());
      add(
          new LinkChange(
              this,
              "resumed",
              stored -> stored.linkedWith(presented),
              () -> replay(next, request)));
    }
  }

  private synchronized void replay(ResumableConnection next, ResumeRequest request) {
    queuedResumes--;
    if (next != connection() || isEnding()) {
      return;
    }
    streaming = true;
    keyUnconfirmed = true;
    ceiling = ResumeRecord.NO_CEILING;
    Iterator<Logged> missed = unacknowledged.all().iterator();
    long reached = request.position();
    for (int had = 0; had < request.receivedSince(); had++) {
      reached = missed.next().position();
    }
    next.resume(requireNonNull(keys).key(id(), generation + 1), handledCount, reached);
    missed.forEachRemaining(next::post);
  }

  /**
   * Ends it if it has waited too long, and returns the oldest position that it still needs.
   *
   * @param servingNanos how long ago the boot ended, before which no client could acknowledge
   */
  synchronized long sweep(long nowNanos, long servingNanos) {
    endIfGraceIsOver();
    if (Math.min(unacknowledged.ageNanos(nowNanos), servingNanos)
        > resumption.limits().maxAgeNanos()) {
      abandon("it acknowledged nothing for over twice sgs.resume.grace");
    }
    long oldest = unacknowledged.oldestPosition();
    if (oldest > trailEnd) {
      trailEnd = Unacknowledged.NONE;
      add(new TrailEnd(this));
    }
    if (oldest == Unacknowledged.NONE && connection() != null) {
      watched = false;
      resumption.unwatch(this);
    }
    return oldest;
  }

  private void endIfGraceIsOver() {
    if (welcomed
        && connection() == null
        && resumption.nowMillis() - droppedAtMillis >= resumption.limits().grace().toMillis()) {
      end(false);
    }
  }

  private void keepToBacklog() {
    if (welcomed
        && connection() == null
        && unacknowledged.isOver(resumption.limits().backlogBytes())) {
      abandon("more than sgs.resume.backlog.size was waiting for it");
    }
  }

  synchronized void abandon(String why) {
    if (!isEnding()) {
      resumption.logAbandoned(identity().getName(), why);
    }
    unacknowledged.abandon();
    forceOff(TOO_FAR_BEHIND);
  }

  private void watch() {
    if (!watched && !gone) {
      watched = true;
      resumption.watch(this);
    }
  }

  @Override
  protected synchronized void departed() {
    super.departed();
    gone = true;
    unacknowledged.abandon();
    resumption.remove(this);
  }

  @Override
  public void movedAway() {
    moved = true;
    vacate();
    if (connection() instanceof ResumableConnection stale) {
      stale.cut();
    }
  }

  @Override
  protected boolean hasMoved() {
    return moved;
  }

  @Override
  protected boolean givesWay() {
    return isEnding() || connection() == null;
  }

  /**
   * A recovered identity is a copy, whose login its authenticator was told of in an earlier boot.
   */
  @Override
  protected synchronized boolean loggedInHere() {
    return !recovered;
  }

  synchronized long ceiling() {
    return ceiling;
  }

  synchronized long backlogBytes() {
    return unacknowledged.bytes();
  }

  long handledCount() {
    return handledCount;
  }

  void setHandledCount(long count) {
    handledCount = count;
  }
}
