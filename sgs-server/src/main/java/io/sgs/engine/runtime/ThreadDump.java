package io.sgs.engine.runtime;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;

/** The stacks of all threads, as a throwable, which every log format can print. */
public final class ThreadDump {
  private static final int MAX_FRAMES = 100;

  private record Place(String state, List<StackTraceElement> stack) {}

  private ThreadDump() {}

  /** Threads that are at the same place share one suppressed entry. */
  public static Throwable take() {
    var names = new LinkedHashMap<Place, List<String>>();
    ThreadInfo[] all = ManagementFactory.getThreadMXBean().dumpAllThreads(false, false, MAX_FRAMES);
    // The engine's own threads are the likely culprits, so they come first.
    Arrays.sort(all, Comparator.comparing(thread -> !thread.getThreadName().startsWith("sgs-")));
    for (ThreadInfo thread : all) {
      String holder = thread.getLockOwnerName();
      String state =
          thread.getThreadState() + (holder == null ? "" : " on a lock that " + holder + " holds");
      names
          .computeIfAbsent(
              new Place(state, List.of(thread.getStackTrace())), p -> new ArrayList<>())
          .add(thread.getThreadName());
    }
    Throwable dump = at("the server's threads", List.of());
    names.forEach(
        (place, threads) ->
            dump.addSuppressed(at(String.join(", ", threads) + ": " + place.state, place.stack)));
    return dump;
  }

  private static Throwable at(String message, List<StackTraceElement> stack) {
    var entry = new Throwable(message);
    entry.setStackTrace(stack.toArray(StackTraceElement[]::new));
    return entry;
  }
}
