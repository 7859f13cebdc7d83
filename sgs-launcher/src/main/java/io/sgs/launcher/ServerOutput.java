package io.sgs.launcher;

import io.sgs.engine.runtime.QueuedLogger;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A server's standard output and error. Both are queued, so that a reader who has stopped reading
 * holds up neither the log nor a game's own printing.
 */
final class ServerOutput {
  private static final int LIMIT_BYTES = 2 << 20;

  /** How long an exit waits for each of the three queues. */
  private static final Duration PATIENCE = Duration.ofSeconds(1);

  private final QueuedOutput out = queue("output", System.out);
  private final QueuedOutput err = queue("error", System.err);

  private ServerOutput() {}

  /** Replaces both streams for the rest of the process. */
  static ServerOutput install() {
    var output = new ServerOutput();
    System.setOut(new PrintStream(output.out, false, charsetOf("stdout")));
    System.setErr(new PrintStream(output.err, false, charsetOf("stderr")));
    Runtime.getRuntime().addShutdownHook(new Thread(output::drain));
    return output;
  }

  /** Logs the stack, if there is one, and prints the message as the last line of standard error. */
  void printFinalError(@Nullable String message, @Nullable Throwable stack) {
    QueuedLogger.flush(PATIENCE);
    if (stack != null) {
      out.makeRoom(LIMIT_BYTES);
      QueuedLogger.of(RunCommand.class).error("The server cannot run.", stack);
    }
    err.makeRoom(LIMIT_BYTES);
    Main.printError(message);
  }

  private void drain() {
    QueuedLogger.flush(PATIENCE);
    out.drain(PATIENCE);
    err.drain(PATIENCE);
  }

  private static QueuedOutput queue(String name, PrintStream sink) {
    return new QueuedOutput(
        "sgs-standard-" + name,
        sink,
        LIMIT_BYTES,
        lines ->
            LoggerFactory.getLogger(ServerOutput.class)
                .warn(
                    "{} lines were dropped, because standard {} was not being read.", lines, name));
  }

  /** Java 17 cannot be asked for a stream's charset, and names these properties differently. */
  private static Charset charsetOf(String stream) {
    String key = stream + ".encoding";
    String fallback = System.getProperty("sun." + key, Charset.defaultCharset().name());
    return Charset.forName(System.getProperty(key, fallback));
  }
}
