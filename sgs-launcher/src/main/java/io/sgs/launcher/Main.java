package io.sgs.launcher;

import io.sgs.launcher.project.NewCommand;
import io.sgs.launcher.project.ProjectException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** Exits with 0 after a clean stop, 1 after a failure, and 2 for a wrong command line. */
@Command(
    name = "sgs",
    subcommands = {
      DevCommand.class,
      RunCommand.class,
      ReloadCommand.class,
      ConfigCommand.class,
      NewCommand.class,
      TypesCommand.class,
      StoreCommand.class,
      VersionCommand.class
    })
public final class Main {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  private Main() {}

  public static void main(String[] args) {
    System.exit(
        new CommandLine(new Main())
            .setExpandAtFiles(false)
            .setParameterExceptionHandler((wrong, arguments) -> refuse(wrong))
            .setExecutionExceptionHandler((failure, command, parsed) -> report(failure))
            .execute(args));
  }

  private static int refuse(ParameterException wrong) {
    // The message quotes arguments, and what follows an equals sign or a URL's scheme may be a
    // secret.
    String message = String.valueOf(wrong.getMessage()).replaceFirst("(?s)(=|://).*", "$1...'");
    String usage =
        switch (wrong.getCommandLine().getCommandSpec().name()) {
          case "sgs", "run" -> "sgs run [-Dkey=value]... FILE";
          case "dev" -> "sgs dev [OPTION]... FILE";
          case "reload" -> "sgs reload [-Dkey=value]... FILE";
          case "config" -> "sgs config [-Dkey=value]... FILE";
          case "new" -> "sgs new [--update] NAME";
          case "types" -> "sgs types [OPTION]... FILE [OUT]";
          default ->
              "sgs store backup|backups|restore|recover|dump|stats|check|copy [OPTION]... FILE";
        };
    printError(message + ". Usage: " + usage);
    return CommandLine.ExitCode.USAGE;
  }

  private static int report(Exception failure) throws Exception {
    if (!(failure instanceof ProjectException)) {
      throw failure;
    }
    printError(failure.getMessage());
    return CommandLine.ExitCode.SOFTWARE;
  }

  static void printError(@Nullable String message) {
    System.err.println("sgs: " + LineLayout.escape(message));
  }
}
