package io.sgs;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.Location;
import io.sgs.engine.runtime.QueuedLogger;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.rocksdb.EventListener;
import org.slf4j.LoggerFactory;

class ArchitectureTest {
  private static final JavaClasses SERVER =
      new ClassFileImporter()
          .withImportOption(ArchitectureTest::isMainCode)
          .importPackages("io.sgs.app", "io.sgs.engine", "io.sgs.protocol");

  /** Goes by the source, since not every IDE keeps test classes in a folder of their own. */
  private static boolean isMainCode(Location classFile) {
    String name = classFile.asURI().toString().replaceFirst(".*/(io/sgs/[\\w/-]+).*", "$1");
    return Files.exists(Path.of("src/main/java", name + ".java"));
  }

  @Test
  void theEnginesPackagesHaveNoCycles() {
    slices().matching("io.sgs.engine.(**)").should().beFreeOfCycles().check(SERVER);
  }

  /** Settings and class paths are never read on a thread that serves players. */
  @Test
  void theEngineLogsOnlyThroughItsQueue() {
    noClasses()
        .that()
        .resideInAPackage("io.sgs.engine..")
        .and()
        .resideOutsideOfPackages("io.sgs.engine.config", "io.sgs.engine.classpath")
        .and()
        .doNotBelongToAnyOf(QueuedLogger.class)
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(LoggerFactory.class)
        .check(SERVER);
  }

  /** RocksDB's own threads would attach to the JVM for it, and hang one that is exiting. */
  @Test
  void rocksDbHasNoEventListener() {
    noClasses().should().beAssignableTo(EventListener.class).check(SERVER);
  }

  @Test
  void theProtocolsAndTheGamesApiStayOffTheEngine() {
    noClasses()
        .that()
        .resideInAnyPackage("io.sgs.protocol..", "io.sgs.app..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("io.sgs.engine..")
        .check(SERVER);
  }
}
