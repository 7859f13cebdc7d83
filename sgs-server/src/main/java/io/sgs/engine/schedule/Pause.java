package io.sgs.engine.schedule;

import io.sgs.engine.commit.PriorityLock;
import io.sgs.engine.runtime.Alarms;

/** What an event waits for before its next attempt. */
public interface Pause {
  void then(Alarms alarms, Runnable resume);

  static Pause lasting(long nanos) {
    return (alarms, resume) -> alarms.after(nanos, resume);
  }

  static Pause until(PriorityLock ended) {
    return (alarms, resume) -> ended.afterwards(resume);
  }
}
