package io.sgs.perf.machine;

import com.google.common.io.Closer;
import com.google.common.math.Quantiles;
import com.sun.management.OperatingSystemMXBean;
import com.sun.management.UnixOperatingSystemMXBean;
import io.sgs.perf.process.LoadFailure;
import io.sgs.perf.process.TempFolder;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The hardware and system under the harness.
 *
 * @param syncMillis the median time to append 4 KiB where the store lives, and sync it
 * @param kernelBytesPerSocket for an idle socket; null where the system does not tell
 */
public record Machine(
    String system,
    String cpu,
    int cores,
    long memoryBytes,
    long fileLimit,
    String storeFileSystem,
    double syncMillis,
    @Nullable Long kernelBytesPerSocket) {

  private static final int SYNCS = 31;
  private static final int SOCKET_PAIRS = 1000;

  public static Machine measure(Path storeParent) {
    var kernel = Kernel.ofThisMachine();
    var os = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    try (var folder = new TempFolder(storeParent)) {
      return new Machine(
          os.getName() + " " + os.getVersion() + " " + os.getArch(),
          kernel.field("cpuinfo", "model name").orElse(os.getArch()),
          os.getAvailableProcessors(),
          os.getTotalMemorySize(),
          openFileLimit(),
          fileSystemOf(storeParent),
          syncMillis(folder.path().resolve("sync")),
          kernelBytesPerSocket(kernel));
    } catch (IOException e) {
      throw new LoadFailure("Cannot measure this machine: " + e, e);
    }
  }

  public static long openFileLimit() {
    return ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
        ? unix.getMaxFileDescriptorCount()
        : Long.MAX_VALUE;
  }

  /** The usual place for temporary files, unless that is in memory and /var/tmp is not. */
  public static Path defaultStoreParent() {
    Path usual = Path.of(System.getProperty("java.io.tmpdir"));
    Path lasting = Path.of("/var/tmp");
    boolean better =
        isMemory(fileSystemOf(usual))
            && Files.isWritable(lasting)
            && !isMemory(fileSystemOf(lasting));
    return better ? lasting : usual;
  }

  public boolean storeInMemory() {
    return isMemory(storeFileSystem);
  }

  private static boolean isMemory(String fileSystem) {
    return fileSystem.equals("tmpfs") || fileSystem.equals("ramfs");
  }

  private static String fileSystemOf(Path folder) {
    try {
      return Files.getFileStore(folder).type();
    } catch (IOException e) {
      return "unknown";
    }
  }

  private static double syncMillis(Path path) throws IOException {
    long[] nanos = new long[SYNCS];
    try (var file = FileChannel.open(path, StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
      for (int i = 0; i < SYNCS; i++) {
        long start = System.nanoTime();
        file.write(ByteBuffer.allocate(4096));
        file.force(false);
        nanos[i] = System.nanoTime() - start;
      }
    }
    return Quantiles.median().compute(nanos) / 1e6;
  }

  /** Opens sockets and sees how the kernel's slab grows. Other activity makes it approximate. */
  private static @Nullable Long kernelBytesPerSocket(Kernel kernel) throws IOException {
    Optional<Long> before = kernel.slabBytes();
    if (before.isEmpty() || openFileLimit() < 3 * SOCKET_PAIRS) {
      return null;
    }
    try (var sockets = Closer.create()) {
      var listener = sockets.register(ServerSocketChannel.open());
      listener.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      for (int i = 0; i < SOCKET_PAIRS; i++) {
        sockets.register(SocketChannel.open(listener.getLocalAddress()));
        sockets.register(listener.accept()).setOption(StandardSocketOptions.SO_LINGER, 0);
      }
      long grown = kernel.slabBytes().orElse(0L) - before.get();
      return grown > 0 ? grown / (2 * SOCKET_PAIRS) : null;
    }
  }
}
