package io.sgs.engine.session;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.sgs.engine.commit.Effect;
import io.sgs.engine.txn.Transaction;
import io.sgs.protocol.ResumeRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The part of a session that lets it outlive its link, and the server's process.
 *
 * <h2>Design</h2>
 *
 * <p>Each reliable message must be handled exactly once and in order, in both directions, although
 * a link or the process may end at any moment. Each side therefore keeps what it has sent until the
 * other side has durably handled it, and each says on a new link how far it has come.
 *
 * <p><b>From the client.</b> Its reliable messages are numbered. A {@link CountedMessage} stores
 * its number in the same transaction as whatever the game makes of it. On a new link the server
 * reports the stored number, and the client sends again from there.
 *
 * <p><b>To the client.</b> The {@link Router} stores each reliable message in the delivery log, in
 * the sending transaction, at a position that follows commit order. In memory the message stays in
 * {@link Unacknowledged} until the client acknowledges that position. A client's place is the last
 * position that it was told, and a count of the messages that it has had since. Only the position
 * ever acknowledges anything, so a request to resume may be repeated.
 *
 * <p><b>Across a boot.</b> A running server replays from memory. The {@link ResumeSweep} saves a
 * {@link Checkpoint} of how far clients have come, and trims the log behind it. A boot reads what
 * is left, in {@link LogRecovery}, to fill the memory again.
 *
 * <h2>Races</h2>
 *
 * <ul>
 *   <li>A new link may come while messages from the old one are still queued. It is therefore
 *       answered by a {@link LinkChange}, an event that follows those messages in the session's
 *       queue. By the time that is released, the count of handled messages is final.
 *   <li>The replay is an effect, as every send is. So each message is either in the replay or
 *       posted after it, and never both.
 *   <li>The old link may still look alive. It is cut before the session stops posting to it, and
 *       writes nothing after that, so it cannot show its client a broadcast past a gap.
 *   <li>The reply with a new key may be lost. The old key therefore stays good until the client has
 *       acknowledged something on the new link. See {@link ResumeKeys}.
 *   <li>After a restore from a backup, a client may have seen more than the server has. The ceiling
 *       in the {@link ResumeRecord} finds that out, and the session ends instead of skipping.
 * </ul>
 *
 * <p>A session that waits past the grace period, or falls too far behind, ends and both sides are
 * told. The session's lock guards all of this state.
 */
public final class Resumption {
  public static final String GONE = "The session has ended. Log in again.";
  private static final String OUT_OF_STEP =
      "The server does not have what this client has seen, as after a restore. Log in again.";
  private static final String TOO_FAR_BEHIND = "The session fell too far behind. Log in again.";
  private static final int MAX_QUEUED_RESUMES = 4;

  private enum Link {
    /** A connection waits for its login or its {@link LinkChange} to be released. */
    PENDING,
    /** Messages go out on a new connection, whose client may not have its new key yet. */
    RESUMED,
    /** Messages go out, and the client has the newest key. */
    CONFIRMED,
    DROPPED
  }

  private record Replay(Resumption of, ResumableConnection next, ResumeRequest request)
      implements Effect {
    @Override
    public void apply() {
      of.replay(next, request);
    }
  }

  private record Dropped(Resumption of) implements Effect {
    @Override
    public void apply() {
      of.tellChannelsOfLink();
      of.keepToBacklog();
    }
  }

  private final Session session;
  private final ResumableSessions all;

  @GuardedBy("session")
  private final Unacknowledged unacknowledged;

  @GuardedBy("session")
  private Link link = Link.PENDING;

  /** The stored record, as it will be once the queued changes of the link have committed. */
  @GuardedBy("session")
  private @Nullable ResumeRecord record;

  @GuardedBy("session")
  private int queuedResumes;

  @GuardedBy("session")
  private boolean watched;

  private volatile long handledCount; // Only effects write it, once the session has begun.

  Resumption(Session session, ResumableSessions all) {
    this.session = session;
    this.all = all;
    this.unacknowledged = new Unacknowledged(all.log);
  }

  public Session session() {
    return session;
  }

  /** Stores a new session's record. The last attempt at its login is the one that counts. */
  void create(Transaction txn, long sessionId, boolean connected) {
    ResumeRecord created = ResumeRecord.withNewKeys();
    // A session that loggedIn has removed is still told that it was accepted, with a key.
    if (connected) {
      created.write(txn, sessionId);
    }
    synchronized (session) {
      record = created;
    }
  }

  /** Makes a stored session, which has its id by now, one that requests to resume can find. */
  public void recover(ResumeRecord stored) {
    synchronized (session) {
      record = stored;
      link = Link.DROPPED;
    }
    all.add(this);
  }

  /**
   * Begins a recovered session with what was stored for it, unless it has ended meanwhile.
   *
   * @param missed oldest first
   * @param first runs before any other thread can resume the session
   */
  public void restore(Iterable<LoggedMessage> missed, long handled, Runnable first) {
    synchronized (session) {
      if (!session.hasEnded()) {
        unacknowledged.merge(missed);
        handledCount = handled;
        session.begin();
      }
      first.run();
    }
  }

  /** The log ended at {@code position} when this process began. */
  void lowerCeiling(long position) {
    synchronized (session) {
      record = record().withCeilingAtMost(position);
    }
  }

  long ceiling() {
    synchronized (session) {
      return record().ceiling();
    }
  }

  void begin() {
    synchronized (session) {
      all.add(this);
      if (session.connection() instanceof ResumableConnection first) {
        link = Link.CONFIRMED;
        first.accept(record().key(session.id(), 0), all.limits.graceToAnnounce());
      } else if (record().isDropped()) {
        watch();
      } else {
        drop();
      }
    }
  }

  /** Keeps a message until the client acknowledges it, and sends it if there is a link. */
  void deliver(LoggedMessage message) {
    synchronized (session) {
      Connection connection = streamingConnection();
      if (unacknowledged.add(message) && connection != null) {
        connection.post(message);
      }
      watch();
      keepToBacklog();
    }
  }

  @Nullable Connection streamingConnection() {
    synchronized (session) {
      return link == Link.RESUMED || link == Link.CONFIRMED ? session.connection() : null;
    }
  }

  void subscribe(BroadcastHistory history) {
    synchronized (session) {
      unacknowledged.subscribe(history);
      watch();
    }
  }

  void unsubscribe(BroadcastHistory history, boolean keep) {
    synchronized (session) {
      unacknowledged.unsubscribe(history, keep);
    }
  }

  void acknowledge(ResumableConnection from, long position) {
    synchronized (session) {
      if (from != session.connection()) {
        return;
      }
      unacknowledged.acknowledge(position);
      if (link == Link.RESUMED) {
        link = Link.CONFIRMED;
        long confirmed = record().generation() + 1;
        record = record().linkedWith(confirmed);
        session.add(
            new LinkChange(
                session, "Retiring a key", stored -> stored.linkedWith(confirmed), null));
      }
    }
  }

  void logOut(ResumableConnection from) {
    synchronized (session) {
      if (from == session.connection()) {
        session.end(true);
      }
    }
  }

  void lost(ResumableConnection closed) {
    synchronized (session) {
      if (closed != session.connection()) {
        return;
      }
      if (session.hasBegun() && !session.isEnding()) {
        drop();
        keepToBacklog();
      } else {
        session.end(false);
      }
    }
  }

  @GuardedBy("session")
  private void drop() {
    session.setConnection(null);
    link = Link.DROPPED;
    long now = all.nowMillis();
    record = record().droppedAt(now);
    watch();
    if (!session.sessions.isStopping()) {
      session.add(
          new LinkChange(session, "dropped", stored -> stored.droppedAt(now), new Dropped(this)));
    }
  }

  /** Returns why the session cannot go on as the client asks, or null if it can. */
  public @Nullable String objectionTo(ResumeRequest request) {
    synchronized (session) {
      if (!session.hasBegun()) {
        return null;
      }
      endIfGraceIsOver();
      if (!record().accepts(request.key()) || session.isEnding()) {
        return GONE;
      }
      boolean inStep =
          request.handled() <= handledCount
              && unacknowledged.continuesFrom(
                  request.position(), request.receivedSince(), record().ceiling());
      return inStep ? null : OUT_OF_STEP;
    }
  }

  /** Returns false, having done nothing, if there is no objection to the request. */
  public boolean turnAway(ResumableConnection next, ResumeRequest request) {
    synchronized (session) {
      String objection = objectionTo(request);
      if (objection == null) {
        return false;
      }
      if (objection.equals(OUT_OF_STEP)) {
        session.forceOff(OUT_OF_STEP);
      }
      next.dismiss(objection);
      return true;
    }
  }

  /** Takes {@code next} as the session's connection, or tells it why not. */
  public void resume(ResumableConnection next, ResumeRequest request) {
    synchronized (session) {
      if (!session.hasEnded() && turnAway(next, request)) {
        return;
      }
      if (session.hasEnded() || !session.hasBegun() || queuedResumes == MAX_QUEUED_RESUMES) {
        next.cut();
        return;
      }
      long presented = record().generationOf(request.key());
      if (session.connection() instanceof ResumableConnection halfOpen) {
        halfOpen.cut();
        drop();
      }
      // A stopping server has not told the game of the drop, so it could not tell of a return.
      // This check follows the drop above, because a stop can begin at any moment.
      if (session.sessions.isStopping()) {
        next.cut();
        return;
      }
      session.setConnection(next);
      link = Link.PENDING;
      queuedResumes++;
      unacknowledged.acknowledge(request.position());
      // The ceiling stays until the replay, since only that can show the client later positions.
      record = record().linkedWith(presented).withCeilingAtMost(record().ceiling());
      session.add(
          new LinkChange(
              session,
              "resumed",
              stored -> stored.linkedWith(presented),
              new Replay(this, next, request)));
    }
  }

  private void replay(ResumableConnection next, ResumeRequest request) {
    synchronized (session) {
      queuedResumes--;
      if (next != session.connection() || session.isEnding()) {
        return;
      }
      link = Link.RESUMED;
      record = record().linkedWith(record().generation());
      tellChannelsOfLink();
      List<LoggedMessage> kept = unacknowledged.all();
      int had = request.receivedSince();
      long reached = had == 0 ? request.position() : kept.get(had - 1).position();
      next.resume(record.key(session.id(), 1), handledCount, reached);
      kept.subList(had, kept.size()).forEach(next::post);
    }
  }

  private void tellChannelsOfLink() {
    synchronized (session) {
      unacknowledged.cursors().forEach(cursor -> cursor.channel().linksChanged());
    }
  }

  /**
   * Ends the session if it has waited too long, and returns the oldest position that it still
   * needs.
   *
   * @param servingNanos how long ago the boot ended, before which no client could acknowledge
   */
  long sweep(long nowNanos, long servingNanos) {
    synchronized (session) {
      endIfGraceIsOver();
      keepToBacklog();
      if (Math.min(unacknowledged.ageNanos(nowNanos), servingNanos) > all.limits.maxAgeNanos()) {
        abandon("it acknowledged nothing for over twice sgs.resume.grace");
      }
      if (link == Link.DROPPED || oldestPosition() != Unacknowledged.NONE) {
        return oldestPosition();
      }
      // A broadcast that comes meanwhile is either seen below, or has the session watched again.
      unacknowledged.cursors().forEach(BroadcastHistory.Cursor::watchAtNextBroadcast);
      long oldest = oldestPosition();
      if (oldest == Unacknowledged.NONE) {
        watched = false;
        all.unwatch(this);
      }
      return oldest;
    }
  }

  @GuardedBy("session")
  private void endIfGraceIsOver() {
    if (session.hasBegun()
        && link == Link.DROPPED
        && all.nowMillis() - record().droppedAtMillis() >= all.limits.grace().toMillis()) {
      session.end(false);
    }
  }

  void keepToBacklog() {
    synchronized (session) {
      if (session.hasBegun()
          && link == Link.DROPPED
          && unacknowledged.bytes() > all.limits.backlogBytes()) {
        abandon("more than sgs.resume.backlog.size was waiting for it");
      }
    }
  }

  void abandon(String why) {
    synchronized (session) {
      if (!session.isEnding()) {
        all.logAbandoned(session.identity(), why);
      }
      unacknowledged.abandon();
      watch();
      session.forceOff(TOO_FAR_BEHIND);
    }
  }

  void watch() {
    synchronized (session) {
      if (!watched && !session.hasEnded()) {
        watched = true;
        all.watch(this);
      }
    }
  }

  /** The session has ended, and needs nothing in the log any more. */
  void close() {
    synchronized (session) {
      unacknowledged.abandon();
      all.remove(this);
    }
  }

  /** The position of the oldest message that the client may lack, or a greater one than any. */
  public long oldestPosition() {
    synchronized (session) {
      return unacknowledged.oldestPosition();
    }
  }

  long backlogBytes() {
    synchronized (session) {
      return unacknowledged.bytes();
    }
  }

  long handledCount() {
    return handledCount;
  }

  void setHandledCount(long count) {
    handledCount = count;
  }

  @GuardedBy("session")
  private ResumeRecord record() {
    return requireNonNull(record);
  }
}
