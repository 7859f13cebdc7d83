package io.sgs.engine.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.engine.testing.LineClient;
import io.sgs.server.StartupException;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AdminPortTest {
  @TempDir Path root;

  @Test
  void aHotObjectIsTheFirstLineOfTheContentionReport() throws Exception {
    try (var bazaar = new Bazaar(root)) {
      assertThat(bazaar.get("api/contention")).isEqualTo("200 []");
      LineClient ann = bazaar.logIn("ann");
      LineClient bob = bazaar.logIn("bob");

      Bazaar.race(ann, bob, "corner", 2);
      Bazaar.race(ann, bob, "main", 5);

      String row =
          "{'id':N,'className':'Stall','name':'%s','conflicts':%d,'collisions':[{'loser':'Shopper','winner':'Raid','conflicts':%<d}]}";
      assertThat(bazaar.get("api/contention").replaceAll("'id':\\d+", "'id':N"))
          .isEqualTo("200 [" + row.formatted("main", 5) + "," + row.formatted("corner", 2) + "]");
      assertThat(bazaar.get("metrics")).contains("sgs_retries_total{cause='conflict'} 7.0");
    }
  }

  @Test
  void theReportsDescribeTheWorld() throws Exception {
    try (var bazaar = new Bazaar(root)) {
      bazaar.logIn("ann");
      bazaar.logIn("bob").type("send nap").next();

      assertThat(bazaar.get("api/slowest"))
          .containsPattern("'Shopper','slowestSeconds':[\\d.]+,'player':'bob','slowRuns':1,");
      assertThat(bazaar.get("api/players")).containsSubsequence("'ann'", "'127.0.0.1'", "'bob'");
      assertThat(bazaar.get("api/players?from=b")).contains("'bob'").doesNotContain("'ann'");
      assertThat(bazaar.get("api/channels"))
          .containsSubsequence(Bazaar.MARKUP, "'members':2,'exact':true", "'members':0")
          .endsWith("'next':'aisle.199'}");
      assertThat(bazaar.get("api/channels?from=aisle.199")).endsWith("'next':null}");
      assertThat(survey(bazaar, "api/tasks"))
          .endsWith("[{'className':'Restock','count':600},{'className':'Audit','count':1}]}");
      assertThat(survey(bazaar, "api/largest"))
          .containsPattern("\\[\\{'id':\\d+,'className':'Atlas','name':'atlas','bytes':500\\d\\d");
    }
  }

  @Test
  void aSearchFindsAnyPartOfANameInEitherCase() throws Exception {
    try (var bazaar = new Bazaar(root)) {
      for (String name : List.of("Ann", "bob", "joANNa")) {
        bazaar.logIn(name);
      }
      assertThat(bazaar.get("api/players?find=aNn"))
          .containsSubsequence("'Ann'", "'dropped':false", "'joANNa'")
          .doesNotContain("'bob'");
      assertThat(bazaar.get("api/players?find=ann&from=b")).doesNotContain("'Ann'");
      assertThat(bazaar.get("api/channels?find=AISLE"))
          .contains("aisle.199")
          .endsWith("'next':null}");
    }
  }

  @Test
  void bindingsComeAPageAtATimeAndNeedTheToken() throws Exception {
    try (var bazaar = new Bazaar(root)) {
      assertThat(bazaar.get("api/bindings")).startsWith("401 ");
      assertThat(bazaar.ask("GET", "api/bindings", true))
          .containsSubsequence("atlas", "Bazaar$Atlas", "corner", "main", "stall.196")
          .endsWith("\"next\":\"stall.197\"}");
      assertThat(bazaar.ask("GET", "api/bindings?from=stall.197", true))
          .contains("stall.197", "stall.249")
          .endsWith("\"next\":null}");
    }
  }

  @Test
  void theGameCanUseASessionThatAnOperatorHasDisconnected() throws Exception {
    try (var bazaar = new Bazaar(root)) {
      bazaar.logIn("ann");
      assertThat(bazaar.ask("POST", "api/disconnect?player=ann", true))
          .isEqualTo("200 Disconnected 'ann'.");
      assertThat(bazaar.ask("GET", "api/object?name=left.ann", true)).startsWith("200 ");
      assertThat(bazaar.get("api/players")).doesNotContain("ann");
      bazaar.logIn("ann");
    }
  }

  @Test
  void namesOfTransactionsAreBoundedInNumberAndLength() throws Exception {
    try (var bazaar = new Bazaar(root)) {
      LineClient ann = bazaar.logIn("ann");
      var names = new ArrayList<>(List.of("x".repeat(65), "a\"b", "a,b"));
      while (names.size() < NamedTransactions.MAX_NAMES + 10) {
        names.add("n" + names.size());
      }
      for (String name : names) {
        ann.type("send name " + name).next();
      }

      String committed = "sgs_named_attempts_total{name='%s',outcome='committed'} %d.0";
      String metrics;
      do {
        metrics = bazaar.get("metrics");
      } while (!metrics.contains(committed.formatted("(other)", 10))
          || !metrics.contains("sgs_named_seconds_total{name='n255'}"));
      assertThat(metrics)
          .contains(committed.formatted("x".repeat(64), 1), committed.formatted("a_b", 2))
          .doesNotContain("n256");
    }
  }

  @Test
  void prometheusAndJmxGetTheSameCounts() throws Exception {
    try (var bazaar = new Bazaar(root)) {
      LineClient ann = bazaar.logIn("ann");
      ann.type("send buy main\n".repeat(1999) + "send buy main");
      for (int i = 0; i < 2000; i++) {
        ann.next();
      }

      String metrics;
      do {
        metrics = bazaar.get("metrics");
      } while (!metrics.contains("sgs_transactions_total{kind='message'} 2000.0")
          || metrics.contains("sgs_loop_lag_seconds_count 0"));

      assertThat(metrics).contains("sgs_sessions 1.0", "sgs_logins_total 1.0");
      for (String positive :
          List.of(
              "sgs_messages_sent_total",
              "sgs_task_latency_seconds_sum",
              "sgs_commit_latency_seconds_sum",
              "sgs_sync_latency_seconds_bucket{le='50.0'}",
              "sgs_cache_hits_total",
              "sgs_cache_misses_total",
              "sgs_memory_store_bytes",
              "sgs_memory_network_bytes")) {
        assertThat(metrics).containsPattern("\n" + Pattern.quote(positive) + " [0.]*[1-9]");
      }
      assertThat(
              ManagementFactory.getPlatformMBeanServer()
                  .getAttribute(new ObjectName("io.sgs:name=sgsSessions,type=gauges"), "Value"))
          .isEqualTo(1.0);
    }
    assertThat(ManagementFactory.getPlatformMBeanServer().getDomains()).doesNotContain("io.sgs");
  }

  @Test
  void writingToAWarmObjectIsNoCacheMiss() throws Exception {
    try (var bazaar = new Bazaar(root)) {
      LineClient ann = bazaar.logIn("ann");
      for (int i = 0; i < 50; i++) {
        ann.type("send buy main").next();
      }

      Matcher misses =
          Pattern.compile("\nsgs_cache_misses_total (.*)").matcher(bazaar.get("metrics"));
      assertThat(misses.find()).isTrue();
      // The boot looks for the name of each of its 101 channels, and for a few more.
      assertThat(Double.parseDouble(misses.group(1))).isBetween(101.0, 140.0);
    }
  }

  @Test
  void actionsAndObjectsNeedTheTokenThatOnlyThisUserCanRead() throws Exception {
    try (var bazaar = new Bazaar(root)) {
      LineClient ann = bazaar.logIn("ann");
      assertThat(Files.getPosixFilePermissions(root.resolve("admin.token")))
          .isEqualTo(PosixFilePermissions.fromString("rw-------"));
      assertThat(bazaar.get("api/object?name=main")).startsWith("401 ");
      assertThat(bazaar.get("api/%6fbject?name=main")).startsWith("401 ");
      assertThat(bazaar.get("api/disconnect?player=ann")).startsWith("405 ");
      assertThat(bazaar.ask("POST", "api/disconnect?player=ann", false)).startsWith("401 ");

      assertThat(bazaar.ask("GET", "api/object?name=main", true))
          .contains("\"gold\":" + Long.MAX_VALUE);
      assertThat(bazaar.ask("GET", "api/object?id=ten", true)).startsWith("400 Give 'id'");
      assertThat(bazaar.ask("GET", "api/object?id=99999", true)).startsWith("404 ");
      assertThat(bazaar.ask("POST", "api/disconnect?session=1", true)).startsWith("404 ");
      assertThat(bazaar.ask("POST", "api/disconnect?player=ann", true)).startsWith("200 ");
      assertThat(readToEnd(ann)).contains("disconnected An operator disconnected you.");
      assertThat(bazaar.get("..%2fAdmin.class")).startsWith("404 ");
    }
    assertThat(root.resolve("admin.token")).doesNotExist();
  }

  @Test
  void aDrainRefusesLoginsAndStopsWhenTheLastPlayerLeaves() throws Exception {
    try (var bazaar = new Bazaar(root)) {
      LineClient ann = bazaar.logIn("ann");
      assertThat(bazaar.get("ready")).isEqualTo("200 ready");

      bazaar.ask("POST", "api/drain?seconds=3600", true);
      assertThat(bazaar.get("ready")).isEqualTo("503 draining");
      assertThat(bazaar.get("health")).isEqualTo("200 draining");
      assertThat(bazaar.connect("bob").next()).startsWith("refused");
      assertThat(ann.type("send buy main").next()).isEqualTo("message done");

      bazaar.ask("POST", "api/reopen", true);
      bazaar.logIn("bob").close();
      bazaar.ask("POST", "api/drain?seconds=3600", true);
      ann.close();
      bazaar.server.termination().get();
    }
  }

  @Test
  void aDrainStopsAtItsDeadlineWhoeverIsOnline() throws Exception {
    try (var bazaar = new Bazaar(root)) {
      LineClient ann = bazaar.logIn("ann");
      assertThat(bazaar.ask("POST", "api/drain?seconds=0", true)).startsWith("200 Draining");
      bazaar.server.termination().get();
      assertThat(readToEnd(ann)).noneMatch(line -> line.startsWith("message"));
    }
  }

  @Test
  void aWrongSetUpIsRefusedBeforeAnyDataIsMade() throws Exception {
    Path data = root.resolve("data");
    assertThatThrownBy(() -> new Bazaar(data, "sgs.admin.token=hunter2"))
        .hasMessageContaining("sgs.admin.token needs 16")
        .hasMessageNotContaining("hunter2");
    try (var taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      assertThatThrownBy(() -> new Bazaar(data, "sgs.admin.port=" + taken.getLocalPort()))
          .isInstanceOf(StartupException.class)
          .hasMessageContaining("sgs.admin.port");
    }
    assertThat(data).doesNotExist();
  }

  private static String survey(Bazaar bazaar, String path) throws Exception {
    String report;
    do {
      report = bazaar.get(path);
    } while (report.contains("'state':'running'"));
    return report;
  }

  private static List<String> readToEnd(LineClient client) throws IOException {
    var lines = new ArrayList<String>();
    for (String line = client.next(); line != null; line = client.next()) {
      lines.add(line);
    }
    return lines;
  }
}
