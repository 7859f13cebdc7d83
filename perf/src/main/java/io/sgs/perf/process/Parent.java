package io.sgs.perf.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** A {@link ChildJvm}'s view of the harness. */
public final class Parent {
  static final String MARK = "@harness ";

  private final PrintStream out = System.out;
  private final BlockingQueue<String> questions = new LinkedBlockingQueue<>();

  /** Halts this process, after {@code cleanup}, when the harness is gone, even by kill -9. */
  public Parent(Runnable cleanup) {
    var listener =
        new Thread(
            () -> {
              try {
                new BufferedReader(new InputStreamReader(System.in, UTF_8))
                    .lines()
                    .forEach(questions::add);
              } finally {
                cleanup.run();
                Runtime.getRuntime().halt(1);
              }
            },
            "harness");
    listener.setDaemon(true);
    listener.start();
  }

  public String nextQuestion() throws InterruptedException {
    return questions.take();
  }

  /** Begins a new line, in case game code has left one unfinished. */
  public void answer(String answer) {
    out.print("\n" + MARK + answer + "\n");
    out.flush();
  }
}
