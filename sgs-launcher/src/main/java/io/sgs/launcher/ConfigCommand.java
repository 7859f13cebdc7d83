package io.sgs.launcher;

import io.sgs.engine.boot.LoginSettings;
import io.sgs.engine.config.Config;
import io.sgs.engine.config.ConfigException;
import java.io.PrintStream;
import java.util.concurrent.Callable;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;

/** Shows what {@code sgs run} would make of the same arguments, without touching the world. */
@Command(
    name = "config",
    separator = " ",
    description = "Print each setting's value and where it came from. Secrets are hidden.")
final class ConfigCommand implements Callable<Integer> {
  @Mixin GameFile game = new GameFile();

  @Override
  public Integer call() {
    PrintStream out = System.out;
    // The log goes to System.out, and must stay out of a listing that is saved to a file.
    System.setOut(System.err);
    try {
      Config config = game.load();
      for (Config.Entry entry : config.entries()) {
        String setting = entry.key() + "=" + entry.shownValue();
        out.println(LineLayout.escape("%-56s # %s".formatted(setting, entry.origin())));
      }
      LoginSettings.unusedIssuerWarning(config)
          .ifPresent(LoggerFactory.getLogger(ConfigCommand.class)::warn);
      LoginSettings.check(config);
      return ExitCode.OK;
    } catch (ConfigException e) {
      Main.printError(e.getMessage());
      return ExitCode.SOFTWARE;
    }
  }
}
