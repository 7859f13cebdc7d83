package io.sgs.perf.machine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PreflightTest {
  private static final Preflight.Needs NEEDS =
      new Preflight.Needs(50_000, 50_000, 50_000, true, 50_000);

  @TempDir Path proc;

  private void set(String name, String value) throws IOException {
    Path file = proc.resolve("sys/" + name.replace('.', '/'));
    Files.createDirectories(file.getParent());
    Files.writeString(file, value + "\n");
  }

  private List<String> fixes(long fileLimit) {
    return Preflight.check(new Kernel(proc), fileLimit, NEEDS).stream()
        .map(Preflight.Finding::fix)
        .toList();
  }

  @Test
  void eachLowLimitGetsItsCommand() throws IOException {
    set("fs.nr_open", "20000");
    set("net.ipv4.ip_local_port_range", "32768\t60999");
    set("net.core.somaxconn", "4096");
    set("net.ipv4.tcp_mem", "1000\t2000\t3000");
    set("net.netfilter.nf_conntrack_max", "65536");
    set("net.netfilter.nf_conntrack_count", "20000");

    assertThat(fixes(1024))
        .containsExactly(
            "sudo sysctl -w fs.nr_open=51700 && sudo prlimit --pid $$ --nofile=51700:51700",
            "sudo sysctl -w net.ipv4.ip_local_port_range='1024 65535'",
            "sudo sysctl -w net.core.somaxconn=50000 net.ipv4.tcp_max_syn_backlog=50000",
            "sudo sysctl -w net.ipv4.tcp_mem='200000 400000 600000'",
            "sudo sysctl -w net.netfilter.nf_conntrack_max=140000");
  }

  @Test
  void theValuesThatItAsksForSatisfyIt() throws IOException {
    set("net.ipv4.ip_local_port_range", "1024 65535");
    set("net.core.somaxconn", "50000");
    set("net.ipv4.tcp_mem", "200000 400000 600000");
    set("net.netfilter.nf_conntrack_max", "140000");

    assertThat(fixes(51_700)).isEmpty();
  }
}
