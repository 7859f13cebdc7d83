package io.sgs.engine.session;

import io.sgs.auth.Identity;
import io.sgs.engine.commit.ApplicationClock;
import io.sgs.engine.runtime.Clock;
import io.sgs.engine.runtime.Signal;
import io.sgs.engine.runtime.ThrottledLog;
import io.sgs.engine.schedule.Notifications;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What all resumable sessions share. Thread-safe. */
public final class ResumableSessions {
  final DeliveryLog log;
  final ResumeLimits limits;
  private final ApplicationClock applicationClock;
  private final Notifications notifications;
  private final ThrottledLog warnings;
  private final Signal sweep;
  private final Map<Long, Resumption> byId = new ConcurrentHashMap<>();
  private final Map<Long, Resumption> watched = new ConcurrentHashMap<>();

  public ResumableSessions(
      DeliveryLog log,
      ResumeLimits limits,
      ApplicationClock applicationClock,
      Clock clock,
      Notifications notifications,
      Signal sweep) {
    this.log = log;
    this.limits = limits;
    this.applicationClock = applicationClock;
    this.notifications = notifications;
    this.warnings = new ThrottledLog(ResumableSessions.class, clock);
    this.sweep = sweep;
  }

  public int count() {
    return byId.size();
  }

  /** A view, which copies nothing and may miss sessions that come later. */
  public Collection<Resumption> all() {
    return byId.values();
  }

  public @Nullable Resumption find(long id) {
    return byId.get(id);
  }

  void add(Resumption resumption) {
    if (byId.put(resumption.session().id(), resumption) == null && byId.size() == 1) {
      sweep.wake();
    }
  }

  void remove(Resumption resumption) {
    byId.remove(resumption.session().id(), resumption);
    unwatch(resumption);
  }

  /**
   * The sessions that are dropped or may have something unacknowledged. A sweep visits only these.
   */
  Collection<Resumption> watched() {
    return watched.values();
  }

  void watch(Resumption resumption) {
    watched.put(resumption.session().id(), resumption);
  }

  void unwatch(Resumption resumption) {
    watched.remove(resumption.session().id(), resumption);
  }

  void logAbandoned(Identity player, String why) {
    notifications.run(
        "Logging the end of a session",
        () -> warnings.warn("Ended the session of '{}': {}.", player.getName(), why));
  }

  long nowMillis() {
    return applicationClock.millis();
  }
}
