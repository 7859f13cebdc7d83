package io.sgs.engine.runtime;

import java.util.Arrays;
import java.util.List;

/** Finds threads without stopping them, as asking for their stacks would. */
public final class Threads {
  private Threads() {}

  public static List<Thread> withContextLoader(ClassLoader loader) {
    ThreadGroup root = Thread.currentThread().getThreadGroup();
    while (root.getParent() != null) {
      root = root.getParent();
    }
    var all = new Thread[2 * root.activeCount() + 16];
    return Arrays.stream(all, 0, root.enumerate(all))
        .filter(thread -> thread.getContextClassLoader() == loader)
        .toList();
  }

  /** Whether the JDK keeps the thread for all to share, as it does the one that reaps processes. */
  static boolean isShared(Thread thread) {
    ThreadGroup group = thread.getThreadGroup();
    return (group != null && group.getParent() == null)
        || thread.getName().startsWith("CompletableFutureDelay");
  }

  /** Whether the server started the thread, and not a game or a library. */
  public static boolean isOurs(Thread thread) {
    return thread.getName().startsWith("sgs-");
  }
}
