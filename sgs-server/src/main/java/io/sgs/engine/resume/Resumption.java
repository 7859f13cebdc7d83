package io.sgs.engine.resume;

import io.sgs.engine.commit.ApplicationClock;
import io.sgs.engine.delivery.Checkpoint;
import io.sgs.engine.delivery.DeliveryLog;
import io.sgs.engine.delivery.Trail;
import io.sgs.engine.runtime.Clock;
import io.sgs.engine.runtime.Signal;
import io.sgs.engine.runtime.ThrottledLog;
import io.sgs.engine.session.Home;
import io.sgs.engine.session.ResumeRecords;
import io.sgs.engine.session.Session;
import io.sgs.engine.session.Sessions;
import io.sgs.engine.txn.Transaction;
import io.sgs.engine.txn.World;
import java.util.Collection;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What all resumable sessions share. Any thread may use it. */
public final class Resumption implements ResumeRecords {
  private final Sessions sessions;
  private final DeliveryLog log;
  private final ResumeLimits limits;
  private final ApplicationClock applicationClock;
  private final ThrottledLog warnings;
  private final Map<Long, ResumableSession> byId = new ConcurrentHashMap<>();

  /** Those that are dropped or have something unacknowledged. The rest cost the sweep nothing. */
  private final Map<Long, ResumableSession> watched = new ConcurrentHashMap<>();

  private volatile Signal sweep = Signal.NONE;
  private Checkpoint bootCheckpoint = new Checkpoint(0, Map.of()); // set before any transaction

  public Resumption(
      World world,
      Sessions sessions,
      ResumeLimits limits,
      ApplicationClock applicationClock,
      Clock clock) {
    this.sessions = sessions;
    this.log = world.part(DeliveryLog.class);
    this.limits = limits;
    this.applicationClock = applicationClock;
    this.warnings = new ThrottledLog(Resumption.class, clock);
    world.add(ResumeRecords.class, this);
  }

  @Override
  public boolean isDropped(Transaction txn, long sessionId) {
    ResumeRecord stored = ResumeRecord.read(txn, sessionId);
    return stored != null && stored.isDropped();
  }

  /** As {@link #isDropped}, for the bytes of a session's stored resume record. */
  public static boolean saysDropped(byte[] resumeRecord) {
    return ResumeRecord.decode(resumeRecord).isDropped();
  }

  @Override
  public void delete(Transaction txn, long sessionId, Home home) {
    ResumeRecord.delete(txn, sessionId);
    if (home.stay() > 0) {
      Trail.delete(txn.attempt(), sessionId);
    }
  }

  /** Where the store is not shared, this comes before any transaction. */
  void startFrom(Checkpoint checkpoint) {
    bootCheckpoint = checkpoint;
  }

  Checkpoint bootCheckpoint() {
    return bootCheckpoint;
  }

  public int count() {
    return byId.size();
  }

  /** The present connections. It copies nothing, and may miss those that come later. */
  public Iterator<Guide.Follower> links() {
    return byId.values().stream()
        .map(Session::connection)
        .filter(Guide.Follower.class::isInstance)
        .map(Guide.Follower.class::cast)
        .iterator();
  }

  Map<Long, ResumableSession> all() {
    return byId;
  }

  @Nullable ResumableSession find(long id) {
    return byId.get(id);
  }

  void add(ResumableSession session) {
    if (byId.put(session.id(), session) == null && byId.size() == 1) {
      sweep.wake();
    }
  }

  void remove(ResumableSession session) {
    byId.remove(session.id(), session);
    unwatch(session);
  }

  void watch(ResumableSession session) {
    watched.put(session.id(), session);
  }

  void unwatch(ResumableSession session) {
    watched.remove(session.id(), session);
  }

  Collection<ResumableSession> watched() {
    return watched.values();
  }

  void sweptBy(Signal signal) {
    sweep = signal;
    log.sweptBy(signal);
  }

  void logAbandoned(String name, String why) {
    warnings.warn("Ended the session of '{}': {}.", name, why);
  }

  Sessions sessions() {
    return sessions;
  }

  DeliveryLog log() {
    return log;
  }

  ResumeLimits limits() {
    return limits;
  }

  long nowMillis() {
    return applicationClock.millis();
  }
}
