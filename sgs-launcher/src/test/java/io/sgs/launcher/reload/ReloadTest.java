package io.sgs.launcher.reload;

import static io.sgs.launcher.reload.Deployment.ask;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.engine.boot.ReloadException.Reason;
import io.sgs.engine.testing.LineClient;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A running server moves to another build of its game, or says why not. */
@Tag("slow")
class ReloadTest {
  private static final String PURSE =
      """
      static class Purse implements ManagedObject, Serializable { int gold; }
      public void started(Properties settings) {
        if (!CurrentServer.get().isReloaded()) data().setBinding("purse", new Purse());
      }
      static Object answer(String text) { return "old " + ++((Purse) data().getBinding("purse")).gold; }
      """;

  private static final String RENAMED =
      """
      static class Wallet implements ManagedObject, Serializable { int coins; int gems; }
      public static class Plan implements Upgrades {
        public void declare(UpgradePlan plan) {
          plan.renameClass("game.G$Purse", Wallet.class);
          plan.renameField(Wallet.class, "gold", "coins");
        }
      }
      static Object answer(String text) {
        var wallet = (Wallet) data().getBinding("purse");
        return "new " + ++wallet.coins + " " + ++wallet.gems + " " + CurrentServer.get().setting("motto");
      }
      """;

  @TempDir Path folder;

  @Test
  void aPlayerGoesOnThroughRenamedAndAddedFieldsWithNoMessageLostOrRepeated() throws Exception {
    try (var server = new Deployment(folder, PURSE);
        LineClient ann = server.logIn()) {
      String first = server.node.build();
      server.build(RENAMED);
      server.configure("sgs.app.upgrades=game.G$Plan", "motto=onward");
      var reload = CompletableFuture.supplyAsync(server.node::reload);
      int sent = 0;
      var answers = new ArrayList<String>();
      for (boolean last = false; !last; ) {
        last = reload.isDone();
        for (int i = 0; i < 20; i++, sent++) {
          ann.type("send more");
        }
        while (answers.size() < sent) {
          answers.add(ann.next());
        }
      }

      assertThat(reload.get())
          .startsWith("Build %s is serving, in place of %s.".formatted(server.node.build(), first));
      assertThat(server.node.build()).isNotEqualTo(first);
      long old = answers.stream().filter(answer -> answer.startsWith("message old")).count();
      assertThat(old).isLessThan(sent);
      assertThat(answers)
          .isEqualTo(
              IntStream.rangeClosed(1, sent)
                  .mapToObj(
                      n ->
                          n <= old
                              ? "message old " + n
                              : "message new %d %d onward".formatted(n, n - old))
                  .toList());
    }
  }

  @Test
  void aRefusedBuildSaysWhyAndLeavesTheOldOneServing() throws Exception {
    try (var server = new Deployment(folder, PURSE);
        LineClient ann = server.logIn()) {
      Files.writeString(folder.resolve("game.jar"), "half a jar");
      // The old build loads its class of purse and of player only now or later.
      assertThat(ask(ann, "more")).isEqualTo("old 1");
      assertThat(server.refused(Reason.BAD_BUILD))
          .contains("game.jar, which is not a readable jar");
      assertThat(server.refused(Reason.UNREADABLE_WORLD, PURSE.replace("int gold", "long gold")))
          .contains("game.G$Purse.gold was int and is now long");
      String failing =
          PURSE.replace(
              "if (!Current",
              "answer(\"\"); if (settings != null) throw new Error(\"no map\"); if (!Current");
      assertThat(server.refused(Reason.BAD_BUILD, failing)).contains("java.lang.Error: no map");

      server.configure("sgs.app.upgrades=game.G$Plan");
      String migrating =
          PURSE
              + "public static class Plan implements Upgrades { public void declare(UpgradePlan plan) { plan.migrate(1, cursor -> null); } }";
      assertThat(server.refused(Reason.NEEDS_RESTART, migrating)).contains("migration 1");
      assertThat(
              server.refused(
                  Reason.BAD_BUILD,
                  migrating.replace(
                      "plan.migrate(1, cursor -> null)", "throw new Error(\"to do\")")))
          .contains("to do");
      server.configure("sgs.task.threads=7");
      assertThat(server.refused(Reason.NEEDS_RESTART)).contains("have changed: sgs.task.threads.");

      assertThat(ask(ann, "more")).isEqualTo("old 2");
    }
  }

  @Test
  void startUpTakesEffectOnceAndItsFailureDuringTheHoldLetsTheOldBuildGoOn() throws Exception {
    String counting =
        PURSE.replace("if (!Current", "answer(\"\"); if (!Current").replace("old ", "new ");
    String failingLate =
        "static int calls;"
            + counting.replace("if (!Current", "if (++calls == 2) throw new Error(); if (!Current");
    try (var server = new Deployment(folder, PURSE);
        LineClient ann = server.logIn()) {
      server.refused(Reason.BAD_BUILD, failingLate);
      assertThat(ask(ann, "more")).isEqualTo("old 1");

      server.reload(counting);
      assertThat(ask(ann, "more")).isEqualTo("new 3");
    }
  }

  @Test
  void whatTheOldBuildStoresDuringTheCheckIsCheckedToo() throws Exception {
    String storing =
        """
        static class Relic implements ManagedObject, Serializable {}
        static Object answer(String text) { data().setBinding("relic", new Relic()); return "stored"; }
        """;
    try (var server = new Deployment(folder, storing);
        LineClient ann = server.logIn()) {
      server.build(
          "public void started(Properties settings) { pass(\"start\"); } static Object answer(String text) { return 0; }");
      var refusal = CompletableFuture.supplyAsync(() -> server.refused(Reason.UNREADABLE_WORLD));
      Deployment.awaitArrival("start");
      assertThat(ask(ann, "store")).isEqualTo("stored");
      Deployment.open("start");

      assertThat(refusal.get(60, SECONDS)).contains("The class game.G$Relic is missing");
    }
  }

  @Test
  void aTransactionThatNeverEndsCannotCommitAndDoesNotBlockItsOwnFix() throws Exception {
    try (var server =
            new Deployment(folder, PURSE.replace("return \"old", "pass(\"loop\"); return \"old"));
        LineClient ann = server.logIn()) {
      ann.type("send more");
      Deployment.awaitArrival("loop");
      server.reload(PURSE.replace("old ", "new "));
      Deployment.open("loop");

      assertThat(ann.next()).isEqualTo("message new 1");
    }
  }

  @Test
  void aRunningJobEndsOnItsOwnBuildAndTheNewBuildGetsItsResult() throws Exception {
    String jobs =
        """
        enum Tier { GOLD }
        record Line(String by, Tier tier) {}
        static class Receipt { final List<Line> lines; Receipt(Line line) { lines = List.of(line); } }
        static class Late { static String name() { return "old"; } }
        static class Charge implements Job<Receipt> {
          public Receipt run(String key) {
            pass("call");
            boolean ownLoader = Thread.currentThread().getContextClassLoader() == G.class.getClassLoader();
            return new Receipt(new Line(Late.name() + " " + ownLoader, Tier.GOLD));
          }
          public void succeeded(Receipt receipt) {
            Line line = receipt.lines.get(0);
            tell(Late.name() + " got " + line.by() + " " + (line.tier() == Tier.GOLD));
          }
          public void failed(Throwable cause) { tell("failed " + cause); }
        }
        static Object answer(String text) {
          AppContext.getManager(Jobs.class).submit(new Charge());
          return Thread.currentThread().getContextClassLoader() == G.class.getClassLoader();
        }
        """;
    try (var server = new Deployment(folder, jobs);
        LineClient ann = server.logIn()) {
      assertThat(ask(ann, "charge")).isEqualTo("true");
      Deployment.awaitArrival("call");
      server.reload(jobs.replace("\"old\"", "\"new\""));
      Deployment.open("call");

      assertThat(ann.next()).isEqualTo("message new got old true true");
      assertThat(ask(ann, "charge")).isEqualTo("true");
      assertThat(ann.next()).isEqualTo("message new got new true true");
    }
  }

  @Test
  void aJobWhoseResultCannotBeCopiedRunsAgainAndIsNotLost() throws Exception {
    String jobs =
        """
        record Line() {}
        static class Charge implements Job<java.util.concurrent.atomic.AtomicReference<Line>> {
          public java.util.concurrent.atomic.AtomicReference<Line> run(String key) {
            pass("call");
            return new java.util.concurrent.atomic.AtomicReference<>(new Line());
          }
          public void succeeded(java.util.concurrent.atomic.AtomicReference<Line> result) { Line line = result.get(); tell("got " + line); }
          public void failed(Throwable cause) {}
        }
        static Object answer(String text) { return AppContext.getManager(Jobs.class).submit(new Charge()); }
        """;
    try (var server = new Deployment(folder, jobs);
        LineClient ann = server.logIn()) {
      ask(ann, "charge");
      Deployment.awaitArrival("call");
      server.node.reload();
      Deployment.open("call");

      assertThat(ann.next()).isEqualTo("message got Line[]");
    }
  }

  @Test
  void aRehearsalThatLosesAConflictMakesNoPlayerWait() throws Exception {
    String slow =
        "static int calls;"
            + PURSE.replace(
                "if (!Current",
                "data().getBinding(\"purse\"); pass(\"call \" + ++calls); data().getBinding(\"last\"); if (!Current");
    String game =
        PURSE.replace("return \"old", "data().setBinding(\"last\", new Purse()); return \"old");
    try (var server = new Deployment(folder, game);
        LineClient ann = server.logIn()) {
      server.build(slow);
      var reload = CompletableFuture.supplyAsync(server.node::reload);
      for (int call = 1; call <= 3; call++) {
        Deployment.awaitArrival("call " + call);
        assertThat(ask(ann, "more")).isEqualTo("old " + call);
        Deployment.open("call " + call);
      }
      Deployment.open("call 4");

      assertThat(reload.get(60, SECONDS)).contains("is serving");
    }
  }

  @Test
  void theNewBuildIsNeverHandedTheOldBuildsException() throws Exception {
    String failing =
        """
        static class Poor extends RuntimeException {}
        static Object answer(String text) {
          if (text.equals("buy")) throw new Poor();
          pass("clear up");
          if (!CurrentServer.get().isReloaded()) throw new ResourceUnavailableException("Later.");
          return text;
        }
        """;
    try (var server = new Deployment(folder, failing);
        LineClient ann = server.logIn()) {
      ann.type("send buy");
      Deployment.awaitArrival("clear up");
      Deployment.open("clear up");
      server.node.reload();

      assertThat(ann.next()).isEqualTo("message failed true");
    }
  }

  @Test
  void anUnchangedServiceKeepsItsStateAndAChangedOneNeedsARestart() throws Exception {
    String game =
        """
        static Object answer(String text) { return "old " + AppContext.getManager(Desk.class).next().number(); }
        --- public class Counter implements io.sgs.service.Service {
          int count;
          public Counter(Properties settings, io.sgs.kernel.ComponentRegistry parts, io.sgs.service.TransactionProxy proxy) {}
          public String getName() { return "counter"; }
          public void ready() {}
          public void shutdown() {}
        }
        --- public class Desk {
          final Counter counter;
          public Desk(Counter counter) { this.counter = counter; }
          protected int peek() { return counter.count; }
          void tidy() {}
          public Stub next() { return new Stub(++counter.count); }
        }
        --- public record Stub (int number) {}
        """;
    try (var server =
            new Deployment(
                folder, game, "sgs.app.services=game.Counter", "sgs.app.managers=game.Desk");
        LineClient ann = server.logIn()) {
      assertThat(ask(ann, "next")).isEqualTo("old 1");
      server.reload(game.replace("old ", "new "));
      server.reload(game.replace("old ", "newer "));
      assertThat(ask(ann, "next")).isEqualTo("newer 2");

      assertThat(
              server.refused(
                  Reason.NEEDS_RESTART,
                  game.replace("number) {}", "number) { static int added; }")))
          .contains("game.Stub has changed, and game.Desk, which runs");
      assertThat(server.refused(Reason.NEEDS_RESTART, game.replace(".next().number()", ".counter")))
          .contains("game.G uses game.Desk.counter, which is not public");
      assertThat(server.refused(Reason.NEEDS_RESTART, game.replace(".next().number()", ".peek()")))
          .contains("game.G uses game.Desk.peek");
      assertThat(
              server.refused(
                  Reason.NEEDS_RESTART,
                  "static class Own extends Desk { Own() { super(null); } void tidy() {} }" + game))
          .contains("game.G$Own uses game.Desk.tidy");
      server.reload("static class Own extends Desk { Own() { super(null); peek(); } }" + game);
      assertThat(ask(ann, "next")).isEqualTo("old 3");
    }
  }

  @Test
  void theAdminPortReloadsWithTheTokenAndShowsWhichBuildServes() throws Exception {
    try (var server =
        new Deployment(folder, PURSE, "sgs.admin.port=0", "sgs.admin.token=0123456789abcdef")) {
      String first = server.node.build();
      server.build(PURSE.replace("int gold", "long gold"));
      assertThat(admin(server, "POST", "api/reload", "wrong")).startsWith("401");
      assertThat(admin(server, "POST", "api/reload", "0123456789abcdef"))
          .startsWith("409 Build " + first + " goes on serving. This build cannot read");
      server.build(PURSE.replace("old ", "new "));
      assertThat(admin(server, "POST", "api/reload", "0123456789abcdef")).startsWith("200 Build");

      assertThat(admin(server, "GET", "api/status", ""))
          .contains("\"build\":\"" + server.node.build());
      assertThat(admin(server, "GET", "metrics", ""))
          .contains(
              "sgs_build{build=\"" + server.node.build() + "\"} 1",
              "sgs_reloads_total 1",
              "sgs_reloads_refused_total 1")
          .doesNotContain(first);
    }
  }

  private static String admin(Deployment server, String method, String path, String token)
      throws Exception {
    var request =
        HttpRequest.newBuilder(
                URI.create("http://127.0.0.1:" + server.node.adminPort() + "/" + path))
            .header("Authorization", "Bearer " + token)
            .method(method, HttpRequest.BodyPublishers.noBody());
    HttpResponse<String> response =
        HttpClient.newHttpClient().send(request.build(), HttpResponse.BodyHandlers.ofString());
    return response.statusCode() + " " + response.body();
  }
}
