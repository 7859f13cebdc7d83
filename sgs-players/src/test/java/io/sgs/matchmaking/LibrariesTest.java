package io.sgs.matchmaking;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.sgs.app.ManagedObject;
import io.sgs.app.Task;
import java.util.stream.Stream;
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

  /** Worlds hold these. A line may be added, and none taken away. */
  @Test
  void storedClassesKeepTheirNames() {
    Stream<String> stored =
        classesIn(
                "io.sgs.engine.accounts",
                "io.sgs.matchmaking",
                "io.sgs.leaderboards",
                "io.sgs.tables")
            .stream()
            .filter(
                type -> type.isAssignableTo(ManagedObject.class) || type.isAssignableTo(Task.class))
            .map(type -> type.getName().replace("io.sgs.", ""));

    assertThat(stored)
        .containsExactlyInAnyOrder(
            "engine.accounts.OldNames",
            "engine.accounts.StoredAccount",
            "leaderboards.Branch",
            "leaderboards.Branch$Counts",
            "leaderboards.DropTask",
            "leaderboards.Leaf",
            "leaderboards.Node",
            "leaderboards.Place",
            "leaderboards.ResetTask",
            "leaderboards.RewardTask",
            "leaderboards.StoredSeason",
            "matchmaking.Claims$Backfill",
            "matchmaking.Claims$ReportFailure",
            "matchmaking.Claims$StartMatch",
            "matchmaking.Claims$TimeOut",
            "matchmaking.QueueTask",
            "matchmaking.StoredEntry",
            "matchmaking.StoredOffer",
            "matchmaking.StoredParty",
            "matchmaking.StoredQueue",
            "matchmaking.StoredTicket",
            "tables.DropIndex",
            "tables.FileBacklog",
            "tables.FillIndex",
            "tables.StoredRow",
            "tables.StoredTable");
  }
}
