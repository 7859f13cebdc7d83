package io.sgs.launcher.dev;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.Properties;

/**
 * What this JVM can tell of its debugger. The JDWP agent keeps the address that it listens on in an
 * agent property, and empties that while a debugger is attached. The property is reached through an
 * internal package, which the bootstrap opens. Where it is closed, as when an IDE starts this JVM,
 * an agent counts as an attached debugger.
 */
final class Debugger {
  private static final String LISTENING_ON = "sun.jdwp.listenerAddress";

  private final boolean hasAgent =
      ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
          .anyMatch(
              option -> option.startsWith("-agentlib:jdwp") || option.startsWith("-Xrunjdwp"));

  /** The agent updates this same object. */
  private final Properties agent = agentProperties();

  private static Properties agentProperties() {
    try {
      return (Properties)
          Class.forName("jdk.internal.vm.VMSupport").getMethod("getAgentProperties").invoke(null);
    } catch (ReflectiveOperationException closed) {
      return new Properties();
    }
  }

  boolean isAttached() {
    return hasAgent && agent.getProperty(LISTENING_ON, "").isEmpty();
  }

  /** The port that waits for a debugger, or "" if none does. */
  String port() {
    String address = agent.getProperty(LISTENING_ON, "");
    return address.substring(address.lastIndexOf(':') + 1);
  }

  /** Whether a thread stands at a breakpoint. While all threads do, nobody is running to ask. */
  boolean holdsAThread() {
    if (!isAttached()) {
      return false;
    }
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    ThreadInfo[] all = threads.getThreadInfo(threads.getAllThreadIds());
    return Arrays.stream(all).anyMatch(thread -> thread != null && thread.isSuspended());
  }
}
