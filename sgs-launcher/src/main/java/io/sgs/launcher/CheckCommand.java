package io.sgs.launcher;

import io.sgs.engine.boot.GameBuild;
import io.sgs.engine.config.Config;
import io.sgs.engine.store.Store;
import io.sgs.engine.world.DeclaredPlan;
import io.sgs.engine.world.ProblemCounts;
import io.sgs.engine.world.StoredWorld;
import io.sgs.engine.world.Upgrade;
import io.sgs.engine.world.UpgradeException;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

@Command(
    name = "check",
    description = "Verify the world, and that the build in sgs.app.classpath can read all of it.")
final class CheckCommand extends WorldCommand {
  @Override
  boolean needsGame() {
    return true;
  }

  @Override
  int run(Config config) throws IOException {
    Thread.currentThread().setContextClassLoader(config.classLoader());
    DeclaredPlan plan = GameBuild.planOf(config);
    try (Store store = openReadOnly(config)) {
      progress.begin("Verifying checksums");
      store.verify();
      var upgrade = new Upgrade(plan, config.classLoader(), store, progress);
      WorldCheck check =
          WorldCheck.of(
              new StoredWorld(store), upgrade.build(), new Initializers()::areMissed, progress);
      section("Error: damaged records", check.damaged);
      section("Error: this build cannot read", check.unreadable);
      section("Error: this build cannot send entries of mirrored maps", check.unsendable);
      section(
          "Warning: old objects skip initializers and constructors, so these added fields load as zero or null. Set them in readObject or a migration",
          check.zeroedFields);
      section("Warning: this build drops the values of", check.droppedFields);
      section("Warning: references to removed objects are held by", check.dangling);
      section("Warning: unreachable objects", check.unreachable);
      section("Note: checked by shape alone, as their hooks need a running server", check.unproven);
      boolean passes = migrationsFit(upgrade) && check.passes();
      print(
          passes ? "The store is sound, and this build can read all of it." : "The check failed.");
      return passes ? ExitCode.OK : ExitCode.SOFTWARE;
    }
  }

  private static boolean migrationsFit(Upgrade upgrade) {
    try {
      upgrade.pendingMigrations().forEach(n -> print("Note: the next boot runs migration %d.", n));
      return true;
    } catch (UpgradeException refusal) {
      print("Error: %s", String.valueOf(refusal.getMessage()));
      return false;
    }
  }

  private static void section(String heading, ProblemCounts findings) {
    if (!findings.isEmpty()) {
      print("%s:", heading);
      findings.lines().forEach(line -> print("  %s", line));
    }
  }
}
