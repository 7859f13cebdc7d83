package io.sgs.launcher;

import com.google.common.util.concurrent.Monitor;
import io.sgs.engine.runtime.QueuedLogger;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.function.LongConsumer;

/**
 * A stream that never makes its writer wait. A thread of its own passes the bytes on, and while
 * nobody reads them, lines past a limit are dropped and counted.
 */
final class QueuedOutput extends OutputStream {
  private final PrintStream sink;
  private final LongConsumer onDropped;
  private final Monitor monitor = new Monitor();
  private final Monitor.Guard hasWork = monitor.newGuard(this::hasWork);
  private final Monitor.Guard isDone = monitor.newGuard(() -> !hasWork() && !this.writing);

  // Guarded by the monitor.
  private ByteArrayOutputStream queued = new ByteArrayOutputStream();
  private long limitBytes;
  private long droppedLines; // not yet reported
  private boolean droppingLine; // the rest of a line whose start, or middle, was dropped
  private boolean inLine; // the last byte that was queued ends no line
  private boolean writing;

  /** Once the sink takes bytes again, {@code onDropped} hears how many lines it has missed. */
  QueuedOutput(String name, PrintStream sink, long limitBytes, LongConsumer onDropped) {
    this.sink = sink;
    this.limitBytes = limitBytes;
    this.onDropped = onDropped;
    var thread = new Thread(this::passOn, name);
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void write(int b) {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    if (length == 0) {
      return;
    }
    boolean endsLine = bytes[offset + length - 1] == '\n';
    monitor.enter();
    try {
      if (!droppingLine && queued.size() < limitBytes) {
        queued.write(bytes, offset, length);
        inLine = !endsLine;
        return;
      }
      if (inLine) {
        queued.write('\n');
        inLine = false;
      }
      long lines = countLines(bytes, offset, length);
      droppedLines += lines;
      QueuedLogger.countDropped(lines);
      droppingLine = !endsLine;
    } finally {
      monitor.leave();
    }
  }

  private static long countLines(byte[] bytes, int offset, int length) {
    long lines = 0;
    for (int i = offset; i < offset + length; i++) {
      lines += bytes[i] == '\n' ? 1 : 0;
    }
    return lines;
  }

  /** Makes room for the last words of a process, however much has been dropped before them. */
  void makeRoom(long bytes) {
    monitor.enter();
    try {
      limitBytes += bytes;
      droppingLine = false;
    } finally {
      monitor.leave();
    }
  }

  /** Waits until the sink has taken everything, or the time has run out. */
  void drain(Duration timeout) {
    if (monitor.enterWhenUninterruptibly(isDone, timeout)) {
      monitor.leave();
    }
  }

  private boolean hasWork() {
    return queued.size() > 0 || droppedLines > 0;
  }

  private void passOn() {
    while (true) {
      byte[] bytes;
      long dropped;
      monitor.enterWhenUninterruptibly(hasWork);
      try {
        bytes = queued.toByteArray();
        queued = new ByteArrayOutputStream();
        dropped = droppedLines;
        droppedLines = 0;
        writing = true;
      } finally {
        monitor.leave();
      }
      if (dropped > 0) {
        onDropped.accept(dropped);
      }
      sink.write(bytes, 0, bytes.length);
      sink.flush();
      monitor.enter();
      writing = false;
      monitor.leave();
    }
  }
}
