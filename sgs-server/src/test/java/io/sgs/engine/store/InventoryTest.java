package io.sgs.engine.store;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The note is written while RocksDB has changes that it has not synced. Then the power goes. */
class InventoryTest {
  @TempDir Path folder;
  private Path manifest;
  private String durableManifest = "synced";
  private boolean newLogIsDurable;

  @BeforeEach
  void beginACompactionAndALog() throws IOException {
    manifest = folder.resolve("MANIFEST-000005");
    Files.writeString(folder.resolve("CURRENT"), "MANIFEST-000005\n");
    Files.writeString(manifest, durableManifest + ", not yet synced");
    Files.createFile(folder.resolve("000006.log"));
    Files.createFile(folder.resolve("000007.log"));
  }

  private void sync(Path path) throws IOException {
    if (path.equals(manifest)) {
      durableManifest = Files.readString(manifest);
      Files.writeString(manifest, ", and more since", APPEND);
    }
    newLogIsDurable |= path.equals(folder);
  }

  private void cutThePower() throws IOException {
    Files.writeString(manifest, durableManifest);
    if (!newLogIsDurable) {
      Files.delete(folder.resolve("000007.log"));
    }
  }

  @Test
  void theNoteClaimsOnlyWhatOutlastsAPowerCut() throws IOException {
    Inventory.write(folder, this::sync);
    cutThePower();
    assertThatCode(() -> Inventory.check(folder)).doesNotThrowAnyException();

    Files.writeString(manifest, durableManifest.substring(1));
    assertThatIOException().isThrownBy(() -> Inventory.check(folder)).withMessageContaining("cut");
  }

  @Test
  void nothingIsClaimedIfTheSyncFails() throws IOException {
    Inventory.write(
        folder,
        path -> {
          throw new IOException("The disk is failing.");
        });
    cutThePower();
    assertThatCode(() -> Inventory.check(folder)).doesNotThrowAnyException();
  }
}
