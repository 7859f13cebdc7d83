package io.sgs.engine.outbox;

import io.sgs.engine.commit.Backlog;
import io.sgs.engine.runtime.Alarms;
import io.sgs.engine.runtime.Clock;
import io.sgs.engine.runtime.Signal;
import io.sgs.engine.runtime.ThrottledLog;
import io.sgs.protocol.SessionLink;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;

/** The lanes, one for each executor that links run on. */
public final class Lanes {
  private final Map<Executor, Lane> lanes = new ConcurrentHashMap<>();
  private final OutboxLimits limits;
  private final Backlog backlog;
  private final Clock clock;
  private final Alarms alarms;
  private final Signal workers;
  private final ThrottledLog log;

  public Lanes(OutboxLimits limits, Backlog backlog, Clock clock, Alarms alarms, Signal workers) {
    this.limits = limits;
    this.backlog = backlog;
    this.clock = clock;
    this.alarms = alarms;
    this.workers = workers;
    this.log = new ThrottledLog(Lanes.class, clock);
  }

  public Lane of(SessionLink link) {
    return lanes.computeIfAbsent(link.executor(), this::newLane);
  }

  private Lane newLane(Executor executor) {
    var slowClients =
        new SlowClients(limits, () -> limits.budgetBytes() / lanes.size(), clock, log);
    return new Lane(executor, slowClients, backlog, alarms, workers, log);
  }

  /** How many messages have reached links. A broadcast counts once for each receiver. */
  public long sent() {
    return lanes.values().stream().mapToLong(Lane::sent).sum();
  }

  /** Whether all that was posted has reached its link. */
  public boolean areDrained() {
    return lanes.values().stream().allMatch(Lane::isDrained);
  }
}
