package io.sgs.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.app.AppContext;
import io.sgs.app.ManagedObject;
import io.sgs.app.UpgradePlan;
import io.sgs.app.Upgrades;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The process ends although RocksDB's own threads are at work. {@code -Dexits=N} tries more. */
@DisabledOnOs(OS.WINDOWS)
@Tag("slow")
class ExitTest {
  @TempDir Path folder;

  @SuppressWarnings("ArrayRecordComponent")
  private record Ballast(byte[] bytes) implements ManagedObject, Serializable {}

  /** Its migration never ends, and writes enough to keep RocksDB flushing. */
  public static final class Endless implements Upgrades {
    private static int slices;

    @Override
    public void declare(UpgradePlan plan) {
      plan.migrate(1, Endless::slice);
    }

    private static String slice(String cursor) {
      AppContext.getDataManager().createReference(new Ballast(new byte[4 << 20]));
      if (++slices == 8) {
        System.out.println("flushing");
      }
      return "more";
    }
  }

  @Test
  void aSignalDuringALongMigrationEndsTheProcess() throws Exception {
    new BankServer(folder).close();
    String[] settings = {
      "sgs.app.upgrades=" + Endless.class.getName(),
      "sgs.shutdown.timeout=10 ms",
      "sgs.store.sync=false"
    };
    for (int run = 0; run < Integer.getInteger("exits", 3); run++) {
      try (Child server = BankServer.launch(List.of(), folder, settings)) {
        server.awaitLine("flushing");

        server.terminate();

        assertThat(server.exitStatus()).isOne();
        assertThat(server.errors()).last().asString().contains("before start-up had finished");
      }
    }
  }
}
