package io.sgs.perf.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.EvictingQueue;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** A JVM that ends when this one does. One thread asks the questions. */
public final class ChildJvm implements AutoCloseable {
  public static final String OWN_CLASS_PATH = System.getProperty("java.class.path");

  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final int TAIL_LINES = 8;

  private final String title;
  private final Process process;
  private final Runnable kill;

  /** Empty marks the end of the output. */
  private final BlockingQueue<Optional<String>> answers = new LinkedBlockingQueue<>();

  // Guarded by this.
  private final Queue<String> tail = EvictingQueue.create(TAIL_LINES);
  private String outOfMemory = "";
  private int complaints;
  private String firstComplaint = "";

  /**
   * Starts a JVM on this one's class path.
   *
   * @param title what messages call it, such as "The server"
   * @param log given each line that the child prints, on a thread of its own
   */
  public ChildJvm(
      String title,
      List<String> jvmOptions,
      Class<?> main,
      List<String> arguments,
      Consumer<String> log) {
    this(title, java(jvmOptions, OWN_CLASS_PATH, main, arguments), log);
  }

  /** Starts any program, which must behave as one with a {@link Parent} does. */
  public ChildJvm(String title, ProcessBuilder command, Consumer<String> log) {
    this.title = title;
    Process started;
    try {
      started = command.redirectErrorStream(true).start();
    } catch (IOException e) {
      throw new LoadFailure(title + " could not be started: " + e.getMessage(), e);
    }
    process = started;
    kill =
        ShutdownHooks.register(
            () -> {
              // Through the handle, which leaves the output to be read to its end.
              started.toHandle().destroyForcibly();
              started.onExit().join();
            });
    var reader = new Thread(() -> read(log), "child-output");
    reader.setDaemon(true);
    reader.start();
  }

  /** Returns the command that runs {@code main} on this process's Java. */
  public static ProcessBuilder java(
      List<String> jvmOptions, String classPath, Class<?> main, List<String> arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    if (Runtime.version().feature() >= 24) {
      command.add("--enable-native-access=ALL-UNNAMED");
    }
    command.addAll(jvmOptions);
    command.addAll(List.of("-cp", classPath, main.getName()));
    command.addAll(arguments);
    return new ProcessBuilder(command);
  }

  public ProcessHandle handle() {
    return process.toHandle();
  }

  public String ask(String question) {
    try {
      process.getOutputStream().write((question + "\n").getBytes(UTF_8));
      process.getOutputStream().flush();
    } catch (IOException e) {
      // It has exited. Its output is about to end, and says why.
    }
    return awaitAnswer();
  }

  public String awaitAnswer() {
    Optional<String> answer;
    try {
      answer = answers.poll(PATIENCE.toSeconds(), TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new LoadFailure("Interrupted.", e);
    }
    if (answer == null) {
      throw new LoadFailure(title + " has not answered for 2 minutes." + lastWords());
    }
    if (answer.isEmpty()) {
      answers.add(answer);
      int status = process.onExit().join().exitValue();
      throw new LoadFailure(title + " exited with status " + status + "." + lastWords());
    }
    return answer.get();
  }

  /** Waits a moment for a process that is on its way out, and says whether it has gone. */
  public boolean isExiting() {
    awaitExit(Duration.ofMillis(200));
    return !process.isAlive();
  }

  /** The first line of output that told of running out of memory, or "". */
  public synchronized String outOfMemory() {
    return outOfMemory;
  }

  /** Sums up the warnings and errors that the child has logged. */
  public synchronized Optional<String> complaints() {
    return complaints == 0
        ? Optional.empty()
        : Optional.of(
            "%s logged %d warnings or errors, the first being: %s"
                .formatted(title, complaints, firstComplaint));
  }

  private synchronized String lastWords() {
    return tail.isEmpty() ? "" : " It said:\n    " + String.join("\n    ", tail);
  }

  private void read(Consumer<String> log) {
    try (BufferedReader output = process.inputReader(UTF_8)) {
      for (String line = output.readLine(); line != null; line = output.readLine()) {
        if (line.startsWith(Parent.MARK)) {
          answers.add(Optional.of(line.substring(Parent.MARK.length())));
        } else if (!line.isEmpty()) {
          remember(line);
          log.accept(line);
        }
      }
    } catch (IOException e) {
      remember("(its output broke off: " + e.getMessage() + ")");
    } finally {
      answers.add(Optional.empty());
    }
  }

  private synchronized void remember(String line) {
    if (!line.startsWith("\tat ")) {
      tail.add(line);
    }
    if (outOfMemory.isEmpty() && line.contains("OutOf") && line.contains("MemoryError")) {
      outOfMemory = line;
    }
    if ((line.contains(" WARN ") || line.contains(" ERROR ")) && complaints++ == 0) {
      firstComplaint = line;
    }
  }

  /** Sends a signal, named as for {@code kill}. */
  public void signal(String name) {
    try {
      var kill = new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid()).start();
      if (kill.onExit().join().exitValue() != 0) {
        throw new LoadFailure(title + " took no SIG" + name + "." + lastWords());
      }
    } catch (IOException e) {
      throw new LoadFailure("Cannot send a signal: " + e.getMessage(), e);
    }
  }

  /** Empty while it runs. */
  public OptionalInt exitStatus() {
    return process.isAlive() ? OptionalInt.empty() : OptionalInt.of(process.exitValue());
  }

  /** Gives the child a while to exit by itself, as after being told to stop. */
  public void awaitExit() {
    awaitExit(Duration.ofMinutes(1));
  }

  private void awaitExit(Duration limit) {
    process.onExit().completeOnTimeout(process, limit.toMillis(), TimeUnit.MILLISECONDS).join();
  }

  @Override
  public void close() {
    kill.run();
    try {
      process.getOutputStream().close();
    } catch (IOException e) {
      // Only an unsent question is lost.
    }
  }
}
