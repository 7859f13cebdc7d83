package io.sgs.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sgs.engine.boot.Stores;
import io.sgs.engine.config.Config;
import io.sgs.engine.config.Settings;
import io.sgs.engine.store.RocksRecovery;
import io.sgs.engine.store.RocksStore;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

@Command(
    name = "recover",
    description = "Open a world that a power cut has damaged, at its last consistent commit.")
final class RecoverCommand extends WorldCommand {
  @Option(names = "--yes", description = "Drop what must be dropped, without asking.")
  boolean yes;

  @Override
  int run(Config config) throws IOException {
    refuseDatabase(config, "PostgreSQL recovers it by itself.");
    Path root = config.get(Settings.APP_ROOT);
    if (!RocksStore.existsIn(root)) {
      // A start script runs this before the first boot too.
      print("There is no world in %s, and so nothing to recover.", root);
      return ExitCode.OK;
    }
    try (var recovery = new RocksRecovery(Stores.options(config))) {
      progress.begin("Examining");
      RocksRecovery.Plan plan = recovery.plan();
      if (plan == null) {
        print("The world in %s is whole, and needs no recovery.", root);
        return ExitCode.OK;
      }
      describe(plan);
      if (!yes && !userAgrees()) {
        throw new IOException("Nothing was changed. To recover, answer yes, or add --yes.");
      }
      progress.begin("Recovering");
      Path damaged = recovery.apply();
      print("The world in %s is recovered, and the server can start.", root);
      print("The damaged files are kept in %s", damaged);
      return ExitCode.OK;
    }
  }

  private static void describe(RocksRecovery.Plan plan) {
    print("The world is damaged: %s.", plan.damage());
    print(
        "Recovery keeps every commit before the damage, with %,d batches of them that only the write-ahead logs hold.",
        plan.keptBatches());
    print(
        "It drops every commit from the damage on: about %,d bytes of the logs, and all of a log that is missing.",
        plan.droppedBytes());
    if (plan.laterBatches() > 0) {
      print(
          "Among those are at least %,d undamaged batches, the last of them %.3f s of play later.",
          plan.laterBatches(), plan.laterPlay().toMillis() / 1000.0);
    }
    print("Players who saw a commit that is dropped must log in afresh.");
  }

  private boolean userAgrees() throws IOException {
    System.out.print("Recover it? [y/N] ");
    System.out.flush();
    // Holding the lock keeps reports of progress from interrupting the question.
    synchronized (progress) {
      String answer = new BufferedReader(new InputStreamReader(System.in, UTF_8)).readLine();
      return answer != null && answer.strip().matches("(?i)y(es)?");
    }
  }
}
