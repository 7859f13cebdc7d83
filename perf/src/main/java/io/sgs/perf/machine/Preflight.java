package io.sgs.perf.machine;

import java.util.ArrayList;
import java.util.List;

/**
 * Compares the system's limits with what a load needs, and words the fix for each that is short.
 */
public final class Preflight {
  /** Files that a JVM, its jars and the server's reserve need beside the sockets. */
  public static final int SPARE_FILES = 700;

  private static final int USUAL_BACKLOG = 4096;

  /** One limit that is too low. If it is fatal, the load cannot work at all. */
  public record Finding(boolean fatal, String problem, String fix) {
    @Override
    public String toString() {
      return problem + "\n    " + fix;
    }
  }

  /**
   * What a load asks of this machine.
   *
   * @param connections all that end here, at either end
   * @param perProcess the most sockets in any one process
   * @param perSourceAddress the most connections from one address
   * @param serverHere whether the server runs on this machine
   * @param atOnce how many connections may be waiting to be accepted
   */
  public record Needs(
      long connections, long perProcess, long perSourceAddress, boolean serverHere, long atOnce) {}

  private final Kernel kernel;
  private final Needs needs;
  private final List<Finding> findings = new ArrayList<>();

  private Preflight(Kernel kernel, Needs needs) {
    this.kernel = kernel;
    this.needs = needs;
  }

  public static List<Finding> check(Kernel kernel, long fileLimit, Needs needs) {
    var preflight = new Preflight(kernel, needs);
    preflight.checkFiles(fileLimit);
    preflight.checkPorts();
    preflight.checkBacklog("net.core.somaxconn");
    preflight.checkTcpMemory();
    preflight.checkConnectionTracking();
    return preflight.findings;
  }

  private void checkFiles(long limit) {
    long needed = needs.perProcess() + SPARE_FILES;
    if (limit >= needed) {
      return;
    }
    long wanted = needed + 1000;
    String fix = "sudo prlimit --pid $$ --nofile=%d:%d".formatted(wanted, wanted);
    if (kernel.setting("fs.nr_open").stream().anyMatch(ceiling -> ceiling < wanted)) {
      fix = sysctl("fs.nr_open", wanted) + " && " + fix;
    }
    findings.add(
        new Finding(
            true,
            "A process may open %d files, and this load needs %d. Use fewer --clients, or run:"
                .formatted(limit, needed),
            fix));
  }

  private void checkPorts() {
    List<Long> range = kernel.setting("net.ipv4.ip_local_port_range");
    long ports = range.size() == 2 ? range.get(1) - range.get(0) + 1 : Long.MAX_VALUE;
    if (ports < needs.perSourceAddress()) {
      findings.add(
          new Finding(
              true,
              "An address has %d ports, and this load needs %d. Add --source addresses, or run:"
                  .formatted(ports, needs.perSourceAddress()),
              sysctl("net.ipv4.ip_local_port_range", "'1024 65535'")));
    }
  }

  private void checkBacklog(String name) {
    long wanted = Math.min(needs.atOnce(), 65_535);
    for (long backlog : kernel.setting(name)) {
      if (needs.serverHere() && backlog < wanted) {
        findings.add(
            new Finding(
                false,
                "The accept backlog holds %d connections of a possible %d; any more wait a second"
                        .formatted(backlog, needs.atOnce())
                    + " or longer to try again. To raise it, run:",
                sysctl(name, Math.max(wanted, USUAL_BACKLOG))
                    + " net.ipv4.tcp_max_syn_backlog="
                    + Math.max(wanted, USUAL_BACKLOG)));
      }
    }
  }

  /** A socket with anything in flight holds at least a page in each direction. */
  private void checkTcpMemory() {
    List<Long> pages = kernel.setting("net.ipv4.tcp_mem");
    long needed = 2 * needs.connections() * (needs.serverHere() ? 2 : 1);
    if (pages.size() == 3 && pages.get(1) < needed) {
      findings.add(
          new Finding(
              false,
              "TCP is short of memory from %d pages, and these sockets may use %d. Run:"
                  .formatted(pages.get(1), needed),
              sysctl("net.ipv4.tcp_mem", "'%d %d %d'".formatted(needed, 2 * needed, 3 * needed))));
    }
  }

  private void checkConnectionTracking() {
    long tracked =
        kernel.setting("net.netfilter.nf_conntrack_count").stream().findFirst().orElse(0L);
    long needed = tracked + needs.connections();
    for (long limit : kernel.setting("net.netfilter.nf_conntrack_max")) {
      if (limit < needed) {
        findings.add(
            new Finding(
                false,
                "Connection tracking drops packets past %d connections, and there may be %d. Run:"
                    .formatted(limit, needed),
                sysctl("net.netfilter.nf_conntrack_max", 2 * needed)));
      }
    }
  }

  private static String sysctl(String name, Object value) {
    return "sudo sysctl -w " + name + "=" + value;
  }
}
