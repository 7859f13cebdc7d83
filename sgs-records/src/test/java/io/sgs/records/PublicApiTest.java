package io.sgs.records;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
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

  /** Worlds hold these. A line may be added, and none taken away. */
  @Test
  void storedClassesKeepTheirNamesAndFields() {
    Stream<String> stored =
        layer.stream()
            .<Class<?>>map(type -> type.reflect())
            .filter(type -> Serializable.class.isAssignableFrom(type) && !type.isEnum())
            .filter(type -> !Throwable.class.isAssignableFrom(type))
            .map(type -> type.getName().replace("io.sgs.records.", "") + fieldsOf(type));

    assertThat(stored)
        .containsExactlyInAnyOrder(
            "Caller[game, player, session, version]",
            "DeafListener[]",
            "Reclaim[folder, last]",
            "RecordGame[]",
            "StoredEntry[value]",
            "StoredMap[channel, folder, id, kind]",
            "SubscriptionSweep[last]",
            "Subscriptions[all, session]",
            "Subscriptions$Subscription[complete, id, kind, lastKeySent]");
  }

  private static List<String> fieldsOf(Class<?> type) {
    return Arrays.stream(type.getDeclaredFields())
        .filter(field -> !Modifier.isStatic(field.getModifiers()))
        .map(Field::getName)
        .sorted()
        .toList();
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
