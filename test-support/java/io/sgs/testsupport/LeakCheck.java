package io.sgs.testsupport;

import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.UnpooledByteBufAllocator;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Fails a module's test run, at its end, if a Netty buffer was collected without being released.
 * The root pom compiles this into every module's tests.
 */
public final class LeakCheck implements BeforeAllCallback {
  @Override
  public void beforeAll(ExtensionContext context) {
    context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL).getOrComputeIfAbsent(Leaks.class);
  }

  static final class Leaks implements AutoCloseable {
    private final Queue<String> reports = new ConcurrentLinkedQueue<>();

    Leaks() {
      ByteBufUtil.setLeakListener((type, records) -> reports.add(type + records));
    }

    @Override
    public void close() throws InterruptedException {
      // Once the second collection is reported, all that the first found has been queued.
      collect();
      collect();
      // Netty looks for leaks only when it allocates.
      UnpooledByteBufAllocator.DEFAULT.directBuffer(1).release();
      if (!reports.isEmpty()) {
        throw new AssertionError("Netty buffers leaked:\n" + String.join("\n", reports));
      }
    }

    private static void collect() throws InterruptedException {
      var queue = new ReferenceQueue<Object>();
      var witness = new PhantomReference<>(new Object(), queue);
      try {
        System.gc();
        queue.remove(10_000);
      } finally {
        Reference.reachabilityFence(witness);
      }
    }
  }
}
