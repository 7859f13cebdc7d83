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

/** The outboxes of the event loops, one for each executor that links run on. */
public final class Outboxes {
  private final Map<Executor, EventLoopOutbox> loops = new ConcurrentHashMap<>();
  private final OutboxLimits limits;
  private final Backlog backlog;
  private final Clock clock;
  private final Alarms alarms;
  private final Signal workers;
  private final ThrottledLog log;

  public Outboxes(
      OutboxLimits limits, Backlog backlog, Clock clock, Alarms alarms, Signal workers) {
    this.limits = limits;
    this.backlog = backlog;
    this.clock = clock;
    this.alarms = alarms;
    this.workers = workers;
    this.log = new ThrottledLog(Outboxes.class, clock);
  }

  public EventLoopOutbox of(SessionLink link) {
    return loops.computeIfAbsent(link.executor(), this::newLoop);
  }

  private EventLoopOutbox newLoop(Executor executor) {
    var slowClients =
        new SlowClients(limits, () -> limits.budgetBytes() / loops.size(), clock, log);
    return new EventLoopOutbox(executor, slowClients, backlog, alarms, workers, log);
  }

  /** How many messages have reached links. A broadcast counts once for each receiver. */
  public long sent() {
    return loops.values().stream().mapToLong(EventLoopOutbox::sent).sum();
  }

  /** Whether all that was posted has reached its link. */
  public boolean areDrained() {
    return loops.values().stream().allMatch(EventLoopOutbox::isDrained);
  }
}
