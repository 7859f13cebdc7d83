package io.sgs.example.snowman;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

class PublicApiTest {
  @Test
  void theGameAndItsTestsNeedNothingPrivate() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("io.sgs.engine..", "io.sgs.internal..")
        .check(new ClassFileImporter().importPackages("io.sgs.example"));
  }
}
