package io.sgs.bootstrap;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.List;

/**
 * Starts the JVM that does a command's work, so that signals reach it and its exit status counts.
 */
final class Handover {
  static final boolean WINDOWS = File.separatorChar == '\\';

  private Handover() {}

  /** Returns the status that this JVM should exit with. */
  static int to(List<String> command) throws IOException, InterruptedException {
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
  private static void giveToScript(List<String> command) throws IOException {
    String line =
        command.stream().map(word -> "'" + word.replace("'", "'\\''") + "'").collect(joining(" "));
    try (var pipe = new FileOutputStream(FileDescriptor.in)) {
      // The next JVM decodes its arguments with this charset.
      pipe.write(line.getBytes(System.getProperty("sun.jnu.encoding")));
    }
  }

  /** Windows sends Ctrl-C to both processes, and this one stays until the child has stopped. */
  private static int runAsChild(List<String> command) throws IOException, InterruptedException {
    // Without this, ProcessBuilder does not escape a quotation mark inside an argument.
    System.setProperty("jdk.lang.Process.allowAmbiguousCommands", "false");
    var builder = new ProcessBuilder(command).inheritIO();
    builder.environment().putAll(JvmOptions.fromEnvironment());
    Process child = builder.start();
    Runtime runtime = Runtime.getRuntime();
    runtime.addShutdownHook(new Thread(() -> runtime.halt(child.onExit().join().exitValue())));
    return child.waitFor();
  }
}
