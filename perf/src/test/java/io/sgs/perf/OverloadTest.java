package io.sgs.perf;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.perf.overload.Case;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Every case, small and with short deadlines. It checks outcomes, and no timing. */
@Tag("slow")
class OverloadTest {
  @Test
  void serverComesThroughEveryCase() {
    String out =
        Harness.load(
                "overload --clients 120 --duration 500ms --p99 1min --min-share 0"
                    + " -Dsgs.net.connections.max=140 -Dsgs.net.partial.budget=1m"
                    + " -Dsgs.login.timeout=1s -Dsgs.session.rate.messages=20000"
                    + " -Dsgs.session.outbox.size=16k -Dsgs.session.outbox.grace=100ms"
                    + Harness.QUICK_SERVER)
            .exitsWith(Main.PASSED)
            .out();

    assertThat(out.lines().filter(line -> line.contains("recovered")))
        .hasSize(Case.values().length);
    assertThat(out).contains("then: The server is full.");
  }
}
