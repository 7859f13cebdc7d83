package io.sgs.launcher;

import io.sgs.engine.config.Config;
import io.sgs.engine.store.Store;
import io.sgs.engine.world.StoredWorld;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

@Command(name = "stats", description = "Count the world's objects and bytes by class.")
final class StatsCommand extends WorldCommand {
  private static final String ROW = "%12s %15s  %s";
  private static final int LARGEST = 10;

  @Override
  int run(Config config) throws IOException {
    WorldStats stats;
    try (Store store = openReadOnly(config)) {
      stats = WorldStats.of(new StoredWorld(store), LARGEST, progress);
    }
    printTotals("Objects", "Class", stats.classes());
    printTotals("Records", "Kind", stats.records());
    print(ROW, "Id", "Bytes", "Largest objects");
    stats.largest().forEach(each -> print(ROW, each.id(), each.bytes(), each.className()));
    return ExitCode.OK;
  }

  private static void printTotals(String counted, String by, List<WorldStats.Total> totals) {
    print(ROW, counted, "Bytes", by);
    totals.forEach(each -> print(ROW, each.count(), each.bytes(), each.name()));
    print(
        ROW,
        totals.stream().mapToLong(WorldStats.Total::count).sum(),
        totals.stream().mapToLong(WorldStats.Total::bytes).sum(),
        "in all");
    print("");
  }
}
