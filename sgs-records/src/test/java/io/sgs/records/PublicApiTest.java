package io.sgs.records;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

class PublicApiTest {
  private final JavaClasses layer =
      new ClassFileImporter()
          .withImportOption(file -> !file.contains("Test"))
          .importPackages("io.sgs.records");

  @Test
  void theLayerUsesNothingPrivate() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("io.sgs.engine..", "io.sgs.internal..")
        .check(layer);
  }

  @Test
  void aClientNeedsNoneOfTheServer() {
    noClasses()
        .that()
        .haveNameMatching(".*\\.(SimpleRecordClient|RecordClient|Mirror)")
        .should()
        .transitivelyDependOnClassesThat()
        .resideInAPackage("io.sgs.app..")
        .check(layer);
  }
}
