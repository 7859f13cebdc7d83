package io.sgs.launcher;

import picocli.CommandLine.Command;

/** The commands of docs/reference/backups.md. */
@Command(
    name = "store",
    description = "Back up, restore, recover, dump, count, check or copy a game's world.",
    subcommands = {
      BackupCommand.class,
      BackupsCommand.class,
      RestoreCommand.class,
      RecoverCommand.class,
      DumpCommand.class,
      StatsCommand.class,
      CheckCommand.class,
      CopyCommand.class
    })
final class StoreCommand {}
