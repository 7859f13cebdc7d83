package io.sgs.launcher;

import picocli.CommandLine.Command;

/** The commands of docs/operations.md. */
@Command(
    name = "store",
    description = "Back up, restore, dump, count or check a game's world.",
    subcommands = {
      BackupCommand.class,
      BackupsCommand.class,
      RestoreCommand.class,
      DumpCommand.class,
      StatsCommand.class,
      CheckCommand.class
    })
final class StoreCommand {}
