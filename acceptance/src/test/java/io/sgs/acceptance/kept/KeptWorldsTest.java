package io.sgs.acceptance.kept;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Sets;
import io.sgs.acceptance.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What any release stored in a data folder, this one opens. See docs/internals/releasing.md. */
@DisabledOnOs(OS.WINDOWS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class KeptWorldsTest {
  private static final String STORE = "rocksdb";

  @TempDir Path folder;

  static List<Path> keptWorlds() throws IOException {
    return Zips.kept(STORE);
  }

  @Test
  @Order(1) // So that a world which it keeps is opened in the same run.
  void thisBuildWritesAWorldFitToKeep(@TempDir Path scratch) throws Exception {
    Path zip = folder.resolve("new.zip");
    WorldWriter.write(scratch, zip);
    Path settings = unpack(zip);
    assertThat(Sets.difference(Set.copyOf(StoredClasses.names()), Inventory.of(settings).classes()))
        .as("the classes that the framework stores, of which the museum has no instance")
        .isEmpty();
    assertThat(Inventory.formatOf(settings))
        .as("the format of a world with redo records")
        .isEqualTo(2);
    Tour.take(settings);
    if (Zips.NEW_RELEASE != null) {
      Zips.keep(zip, STORE);
    }
  }

  @ParameterizedTest
  @MethodSource("keptWorlds")
  void aKeptWorldIsWholeAndPlaysOn(Path zip) throws Exception {
    Path settings = unpack(zip);

    assertThat(store("check")).contains("The store is sound").doesNotContain("Warning");
    Tour.take(settings);
  }

  @ParameterizedTest
  @MethodSource("keptWorlds")
  void aKeptBackupIsRestoredAndPlaysOn(Path zip) throws Exception {
    Path settings = unpack(zip);
    Files.move(folder.resolve("data"), folder.resolve("lost"));

    store("restore");
    Tour.take(settings);
  }

  /** Returns the properties file of the copy. */
  private Path unpack(Path zip) throws IOException {
    Zips.unpack(zip, folder);
    return Tour.settings(folder);
  }

  private String store(String command) throws Exception {
    Files.writeString(folder.resolve("class-path"), System.getProperty("java.class.path"));
    return Shell.run(
        folder,
        "\"$JAVA_HOME/bin/java\" -XX:TieredStopAtLevel=1 --enable-native-access=ALL-UNNAMED"
            + " -cp \"$(cat class-path)\" io.sgs.launcher.Main store %s app.properties"
                .formatted(command));
  }
}
