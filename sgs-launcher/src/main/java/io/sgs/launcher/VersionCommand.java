package io.sgs.launcher;

import static java.util.Objects.requireNonNullElse;

import picocli.CommandLine.Command;

@Command(name = "version", description = "Print the versions of SGS and Java.")
final class VersionCommand implements Runnable {
  @Override
  public void run() {
    String version = VersionCommand.class.getPackage().getImplementationVersion();
    System.out.printf(
        "SGS %s on Java %s%n", requireNonNullElse(version, "(not packaged)"), Runtime.version());
  }
}
