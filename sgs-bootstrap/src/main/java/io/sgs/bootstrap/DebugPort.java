package io.sgs.bootstrap;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.List;

/** Chooses the JVM options by which {@code sgs dev} waits for a debugger. */
final class DebugPort {
  private static final String OPTION = "--debug-port";
  private static final int USUAL_PORT = 5005;

  /** Through this package the launcher learns whether a debugger is attached. */
  private static final String EXPORT = "--add-exports=java.base/jdk.internal.vm=ALL-UNNAMED";

  private DebugPort() {}

  /** The JVM refuses a second agent, so the user's own, in one of {@code others}, wins. */
  static List<String> options(List<String> arguments, List<String> others) throws IOException {
    var options = new ArrayList<>(List.of(EXPORT));
    String given = valueIn(arguments);
    if (others.stream().anyMatch(text -> text.matches("(?s).*(-agentlib:|-Xrun)jdwp.*"))) {
      if (!given.isEmpty()) {
        throw new LaunchException(
            "Your JVM options start a debugger's agent already. Leave out that or " + OPTION + ".",
            2);
      }
    } else if (!given.equals("none") && !arguments.contains("--help")) {
      options.add(
          "-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,quiet=y,address=127.0.0.1:"
              + choose(given));
    }
    return options;
  }

  private static String valueIn(List<String> arguments) {
    int at = arguments.indexOf(OPTION);
    return at >= 0 && at + 1 < arguments.size() ? arguments.get(at + 1) : "";
  }

  /** The agent would end the JVM on a port in use. Given 0, it would move after each debugger. */
  private static int choose(String given) throws IOException {
    if (!given.isEmpty() && (!given.matches("\\d{1,5}") || Integer.parseInt(given) > 65_535)) {
      throw new LaunchException(OPTION + " takes a number from 0 to 65535, or none.", 2);
    }
    try {
      return tryPort(given.isEmpty() ? USUAL_PORT : Integer.parseInt(given));
    } catch (IOException taken) {
      if (!given.isEmpty()) {
        throw new LaunchException(
            "Cannot listen for a debugger on port %s: %s. Change %s."
                .formatted(given, taken.getMessage(), OPTION));
      }
      int free = tryPort(0);
      System.err.printf("sgs: Port %d is in use, so a debugger gets port %d.%n", USUAL_PORT, free);
      return free;
    }
  }

  private static int tryPort(int port) throws IOException {
    try (var socket =
        new ServerSocket(port, 1, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}))) {
      return socket.getLocalPort();
    }
  }
}
