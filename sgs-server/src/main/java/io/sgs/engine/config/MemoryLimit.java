package io.sgs.engine.config;

import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;

/** Works out how much memory the process may use outside its heap. */
public final class MemoryLimit {
  /**
   * The memory for libraries, compiled code, the collector's tables and malloc's slack, as measured
   * under load.
   */
  private static final long JVM_BYTES = 128 << 20;

  /** The memory that RocksDB and the sockets' buffers may use together. */
  public static final long OFF_HEAP_BYTES =
      offHeapBytes(processBytes(), Runtime.getRuntime().maxMemory());

  private MemoryLimit() {}

  /**
   * The result is at least a sixteenth of the process's memory, because a heap that may take nearly
   * everything seldom does.
   */
  static long offHeapBytes(long processBytes, long heapBytes) {
    return Math.max(processBytes / 16, processBytes - heapBytes - JVM_BYTES);
  }

  /** Returns the container's limit or the machine's memory, unless {@code -XX:MaxRAM} says less. */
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
