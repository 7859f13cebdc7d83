package io.sgs.launcher;

import io.sgs.engine.config.Config;
import io.sgs.engine.config.ConfigException;
import java.util.concurrent.Callable;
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
    try {
      for (Config.Entry entry : game.load().entries()) {
        String setting = entry.key() + "=" + entry.shownValue();
        System.out.println(LineLayout.escape("%-56s # %s".formatted(setting, entry.origin())));
      }
      return ExitCode.OK;
    } catch (ConfigException e) {
      Main.printError(e.getMessage());
      return ExitCode.SOFTWARE;
    }
  }
}
