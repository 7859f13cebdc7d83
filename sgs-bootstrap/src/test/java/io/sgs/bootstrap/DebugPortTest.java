package io.sgs.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import org.junit.jupiter.api.Test;

class DebugPortTest {
  private static List<String> optionsFor(String port, String... others) throws IOException {
    return DebugPort.options(List.of("--debug-port", port, "app.properties"), List.of(others));
  }

  @Test
  void theAgentListensOnLoopbackAtAFixedPort() throws IOException {
    assertThat(optionsFor("0"))
        .anyMatch(option -> option.matches("-agentlib:jdwp=.*,address=127\\.0\\.0\\.1:[1-9]\\d+"));
    assertThat(optionsFor("none")).noneMatch(option -> option.contains("jdwp"));
  }

  @Test
  void aPortThatIsTakenOrWrongIsRefused() throws IOException {
    try (var taken = new ServerSocket(0, 1, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}))) {
      assertThatThrownBy(() -> optionsFor("" + taken.getLocalPort()))
          .hasMessageContaining("Cannot listen for a debugger on port " + taken.getLocalPort());
    }
    for (String wrong : List.of("65536", "-1", "*:5005")) {
      assertThatThrownBy(() -> optionsFor(wrong)).hasMessageContaining("from 0 to 65535");
    }
  }

  @Test
  void theUsersOwnAgentWins() throws IOException {
    String own = "-Xmx1g -agentlib:jdwp=transport=dt_socket,server=y";
    assertThat(DebugPort.options(List.of("app.properties"), List.of(own)))
        .noneMatch(option -> option.contains("jdwp"));
    assertThatThrownBy(() -> optionsFor("0", own)).hasMessageContaining("already");
  }
}
