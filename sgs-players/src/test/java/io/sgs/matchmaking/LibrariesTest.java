package io.sgs.matchmaking;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

/** What holds for all the libraries that a game may include. */
class LibrariesTest {
  private static JavaClasses classesIn(String... packages) {
    return new ClassFileImporter()
        .withImportOption(file -> !file.contains("Test"))
        .importPackages(packages);
  }

  @Test
  void theyUseNothingOfTheEngine() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("io.sgs.engine..", "io.sgs.internal..")
        .check(
            classesIn(
                "io.sgs.accounts", "io.sgs.matchmaking", "io.sgs.leaderboards", "io.sgs.tables"));
  }
}
