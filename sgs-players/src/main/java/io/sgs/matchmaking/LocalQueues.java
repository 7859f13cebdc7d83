package io.sgs.matchmaking;

import io.sgs.app.CurrentServer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What one server has in memory: its build's rules, and the queues that it is running. */
final class LocalQueues {
  private final Map<String, MatchQueue<?>> rules = new ConcurrentHashMap<>();
  final Map<String, Matchmaker<?>> matchmakers = new ConcurrentHashMap<>();

  static LocalQueues get() {
    return CurrentServer.get().local(LocalQueues.class, LocalQueues::new);
  }

  void add(MatchQueue<?> queue) {
    MatchQueue<?> other = rules.putIfAbsent(queue.name, queue);
    if (other != null && other != queue) {
      throw new IllegalArgumentException("Two queues are named " + queue.name + ". Rename one.");
    }
  }

  /** Returns null for a queue that only another build has. */
  @Nullable MatchQueue<?> rules(String name) {
    return rules.get(name);
  }
}
