package io.sgs.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/** Runs small test classes as a game's build would. */
class ExtensionTest {
  static class Shared {
    @RegisterExtension static final TestServer server = TestServer.of(Arena.class);

    @RepeatedTest(2)
    void startsAfresh() {
      server.login("alice").logout();
      assertThat(Arena.diaryOf(server)).containsExactly("alice left");
      server.stop();
      server.set("motto", "of one test only");
    }
  }

  static class CountsOutside {
    @RegisterExtension final TestServer server = TestServer.of(Arena.class);

    @Test
    void counts() {
      assertThat(server.call(new AtomicInteger()::incrementAndGet)).isEqualTo(1);
    }
  }

  static class Stuck {
    @RegisterExtension final TestServer server = TestServer.of(Arena.class);

    @Test
    @Timeout(1)
    void hangs() {
      server.run(new CountDownLatch(1)::await);
    }
  }

  @Test
  void aStaticServerGivesEachTestItsOwnWorldAndSettings() {
    assertThat(run(Shared.class, false).getTestsSucceededCount()).isEqualTo(2);
  }

  @Test
  void aParameterTurnsRerunsOn() {
    assertThat(run(CountsOutside.class, false).getTestsSucceededCount()).isEqualTo(1);
    assertThat(run(CountsOutside.class, true).getTestsFailedCount()).isEqualTo(1);
  }

  @Test
  void aTimeOutEndsATestWhoseGameIsStuck() {
    assertThat(run(Stuck.class, false).getFailures())
        .singleElement()
        .satisfies(failure -> assertThat(failure.getException()).hasMessageContaining("timed out"));
  }

  private static TestExecutionSummary run(Class<?> tests, boolean rerun) {
    var listener = new SummaryGeneratingListener();
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request()
                .selectors(selectClass(tests))
                .configurationParameter("io.sgs.testkit.rerun", String.valueOf(rerun))
                .build(),
            listener);
    return listener.getSummary();
  }
}
