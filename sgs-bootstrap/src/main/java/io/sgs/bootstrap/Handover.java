package io.sgs.bootstrap;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/**
 * Starts the JVM that does a command's work, so that signals reach it and its exit status counts.
 */
final class Handover {
  static final boolean WINDOWS = File.separatorChar == '\\';

  /** Java decodes its arguments with this charset. */
  static final Charset COMMAND_CHARSET = Charset.forName(System.getProperty("sun.jnu.encoding"));

  private final List<Path> temporaryFiles = new ArrayList<>();
  private String redirection = "";

  /**
   * Returns a name by which the next JVM can read the text. Outside Windows no process of ours
   * remains to delete a file, so bash supplies the text on a descriptor.
   */
  Path share(byte[] text) throws IOException {
    if (WINDOWS) {
      Path copy = ArgumentFile.temporaryCopy(text);
      temporaryFiles.add(copy);
      return copy;
    }
    redirection = " 9<<<$'" + HexFormat.of().withPrefix("\\x").formatHex(text) + "'";
    return Path.of("/dev/fd/9");
  }

  /** Returns the status that this JVM should exit with. */
  int to(List<String> command) throws IOException, InterruptedException {
    if (WINDOWS) {
      return runAsChild(command);
    }
    giveToScript(command);
    return 0;
  }

  /**
   * Java cannot replace its own process, so {@code bin/sgs} does that. The script passes a pipe as
   * descriptor 0, because the JVM itself may print warnings on standard output and standard error.
   */
  private void giveToScript(List<String> command) throws IOException {
    String line =
        command.stream().map(word -> "'" + word.replace("'", "'\\''") + "'").collect(joining(" "));
    try (var pipe = new FileOutputStream(FileDescriptor.in)) {
      pipe.write((line + redirection).getBytes(COMMAND_CHARSET));
    }
  }

  /** Windows sends Ctrl-C to both processes, and this one stays until the child has stopped. */
  private int runAsChild(List<String> command) throws IOException, InterruptedException {
    // Without this, ProcessBuilder does not escape a quotation mark inside an argument.
    System.setProperty("jdk.lang.Process.allowAmbiguousCommands", "false");
    var builder = new ProcessBuilder(command).inheritIO();
    builder.environment().putAll(JvmOptions.fromEnvironment());
    Process child = builder.start();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> exitWith(child)));
    return child.waitFor();
  }

  private void exitWith(Process child) {
    int status = child.onExit().join().exitValue();
    // Halting skips the JVM's own removal of temporary files.
    temporaryFiles.forEach(file -> file.toFile().delete());
    Runtime.getRuntime().halt(status);
  }
}
