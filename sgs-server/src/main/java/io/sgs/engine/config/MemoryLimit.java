package io.sgs.engine.config;

import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;

/** How much memory the process may use outside its heap. */
public final class MemoryLimit {
  /** Libraries, compiled code, the collector's tables and malloc's slack, measured under load. */
  private static final long JVM_BYTES = 128 << 20;

  /** What RocksDB and the sockets' buffers may use together. */
  public static final long OFF_HEAP_BYTES =
      offHeapBytes(processBytes(), Runtime.getRuntime().maxMemory());

  private MemoryLimit() {}

  /** A heap that is allowed nearly everything seldom takes it, so a sixteenth is always left. */
  static long offHeapBytes(long processBytes, long heapBytes) {
    return Math.max(processBytes / 16, processBytes - heapBytes - JVM_BYTES);
  }

  /** The container's limit or the machine's memory, unless {@code -XX:MaxRAM} says less. */
  private static long processBytes() {
    long total =
        ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
    try {
      var flags = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
      long maxRam = Long.parseLong(flags.getVMOption("MaxRAM").getValue());
      return maxRam > 0 ? Math.min(total, maxRam) : total;
    } catch (IllegalArgumentException noSuchFlag) {
      return total;
    }
  }
}
