package io.sgs.engine.session;

import io.sgs.engine.commit.ApplicationClock;
import io.sgs.engine.delivery.Checkpoint;
import io.sgs.engine.delivery.DeliveryLog;
import io.sgs.engine.delivery.Recovery;
import io.sgs.engine.runtime.Clock;
import io.sgs.engine.runtime.Signal;
import io.sgs.engine.runtime.ThrottledLog;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Store;
import io.sgs.engine.store.Version;
import io.sgs.engine.txn.Listeners;
import java.util.Collection;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What all resumable sessions share. Any thread may use it. */
public final class Resumption {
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
      DeliveryLog log, ResumeLimits limits, ApplicationClock applicationClock, Clock clock) {
    this.log = log;
    this.limits = limits;
    this.applicationClock = applicationClock;
    this.warnings = new ThrottledLog(Resumption.class, clock);
  }

  /**
   * Brings back the resumable sessions of the last boot, with their channels and their
   * unacknowledged messages. Call it before any transaction. Each goes on once its login record is
   * adopted.
   */
  void recover(Store store, SessionChannels channels, Supplier<ResumableSession> factory) {
    bootCheckpoint = Checkpoint.read(store, log.node());
    var recovery = new Recovery(store, log, bootCheckpoint, byId);
    for (Version stored : store.scan(KeyRange.all(Space.RESUME), Integer.MAX_VALUE)) {
      long id = stored.key().number();
      ResumableSession session = factory.get();
      session.recover(stored.parse(ResumeRecord::decode));
      session.storedAs(id, Listeners.NONE, 0);
      session.setHandledCount(ResumeRecord.readHandled(store, id));
      add(session);
      channels.rejoin(store, id, session).forEach(channel -> recovery.addMember(channel, id));
    }
    recovery.run();
    byId.values().forEach(session -> session.recoveredThrough(log.released()));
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
