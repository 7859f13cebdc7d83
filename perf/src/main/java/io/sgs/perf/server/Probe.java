package io.sgs.perf.server;

import com.sun.management.GarbageCollectionNotificationInfo;
import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.OperatingSystemMXBean;
import com.sun.management.UnixOperatingSystemMXBean;
import io.netty.util.internal.PlatformDependent;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import javax.management.Notification;
import javax.management.NotificationEmitter;
import javax.management.openmbean.CompositeData;

/** Reads the {@link Gauges} from inside the server's JVM. */
final class Probe {
  private static final long TICK_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

  private final Iterable<? extends ScheduledExecutorService> loops;
  private final LongSupplier sessions;
  private final OperatingSystemMXBean system =
      ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
  private final List<BufferPoolMXBean> bufferPools =
      ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class);
  private final long directLimit = directLimit();
  private Supplier<StoreWork> storeWork = () -> StoreWork.NONE;
  private long fileLimit =
      system instanceof UnixOperatingSystemMXBean unix ? unix.getMaxFileDescriptorCount() : -1;
  private final AtomicLong gcNanos = new AtomicLong();
  private final AtomicLong maxGcPauseNanos = new AtomicLong();
  private final AtomicLong maxLagNanos = new AtomicLong();
  private final List<Future<?>> ticks = new ArrayList<>();

  Probe(Iterable<? extends ScheduledExecutorService> loops, LongSupplier sessions) {
    this.loops = loops;
    this.sessions = sessions;
    for (var collector : ManagementFactory.getGarbageCollectorMXBeans()) {
      // The concurrent collectors report their cycles, which pause nothing, under such names.
      if (!collector.getName().endsWith("Cycles")) {
        ((NotificationEmitter) collector)
            .addNotificationListener((note, unused) -> collected(note), null, null);
      }
    }
  }

  /** Leaves the server's reserve out of the file limit. Call it before any client connects. */
  Probe withRoomFor(int connections) {
    if (system instanceof UnixOperatingSystemMXBean unix) {
      fileLimit = Math.min(fileLimit, unix.getOpenFileDescriptorCount() + connections);
    }
    return this;
  }

  Probe withStore(Supplier<StoreWork> work) {
    storeWork = work;
    return this;
  }

  private static long directLimit() {
    var vm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
    long limit = Long.parseLong(vm.getVMOption("MaxDirectMemorySize").getValue());
    return limit > 0 ? limit : Runtime.getRuntime().maxMemory();
  }

  private void collected(Notification note) {
    var info = GarbageCollectionNotificationInfo.from((CompositeData) note.getUserData());
    if (!info.getGcCause().equals("System.gc()")) {
      long pauseNanos = TimeUnit.MILLISECONDS.toNanos(info.getGcInfo().getDuration());
      gcNanos.addAndGet(pauseNanos);
      maxGcPauseNanos.accumulateAndGet(pauseNanos, Math::max);
    }
  }

  /** The tick that measures lag costs CPU, so it is turned off to measure an idle server. */
  void setTicking(boolean on) {
    ticks.forEach(tick -> tick.cancel(false));
    ticks.clear();
    if (on) {
      for (ScheduledExecutorService loop : loops) {
        ticks.add(loop.scheduleWithFixedDelay(new Tick(), 0, TICK_NANOS, TimeUnit.NANOSECONDS));
      }
    }
  }

  /** Collects the whole heap, and reads what was live at that moment. */
  String readLive() {
    boolean ticking = !ticks.isEmpty();
    setTicking(false);
    System.gc();
    System.gc(); // What the first found unreachable may have had a cleaner to run.
    // The JVM skips a collection while native code holds an array, as it does to unzip a class.
    for (int tries = 0; tries < 100 && !hasCollectedOldObjects(); tries++) {
      System.gc();
    }
    long live = 0;
    for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
      if (pool.getType() == MemoryType.HEAP && pool.getCollectionUsage() != null) {
        live += pool.getCollectionUsage().getUsed();
      }
    }
    setTicking(ticking);
    return read(live);
  }

  /** Of the heap's pools, only those that hold old objects have a usage threshold. */
  private static boolean hasCollectedOldObjects() {
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .filter(pool -> pool.getType() == MemoryType.HEAP && pool.isUsageThresholdSupported())
        .anyMatch(
            pool -> pool.getCollectionUsage() != null && pool.getCollectionUsage().getUsed() > 0);
  }

  /** Collects the whole heap, and reads the metaspace, classes and threads that are left. */
  String readFootprint() {
    readLive();
    long metaspace =
        ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(pool -> pool.getName().equals("Metaspace"))
            .mapToLong(pool -> pool.getUsage().getUsed())
            .sum();
    int classes = ManagementFactory.getClassLoadingMXBean().getLoadedClassCount();
    return metaspace + " " + classes + " " + ManagementFactory.getThreadMXBean().getThreadCount();
  }

  String read() {
    return read(Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory());
  }

  private String read(long heap) {
    StoreWork store = storeWork.get();
    return LongStream.of(
            sessions.getAsLong(),
            heap,
            Runtime.getRuntime().maxMemory(),
            direct(),
            directLimit,
            system.getProcessCpuTime(),
            gcNanos.get(),
            maxGcPauseNanos.getAndSet(0),
            ticks.isEmpty() ? -1 : maxLagNanos.getAndSet(0),
            fileLimit,
            store.batches(),
            store.transactions(),
            store.refused(),
            store.retries(),
            store.timeouts())
        .mapToObj(Long::toString)
        .collect(Collectors.joining(" "));
  }

  /** Netty counts what it allocates behind the JDK's back, and the JDK counts the rest. */
  private long direct() {
    long bytes = Math.max(0, PlatformDependent.usedDirectMemory());
    for (BufferPoolMXBean pool : bufferPools) {
      bytes += pool.getName().equals("direct") ? pool.getMemoryUsed() : 0;
    }
    return bytes;
  }

  private final class Tick implements Runnable {
    private long lastNanos = System.nanoTime();

    @Override
    public void run() {
      long nowNanos = System.nanoTime();
      maxLagNanos.accumulateAndGet(nowNanos - lastNanos - TICK_NANOS, Math::max);
      lastNanos = nowNanos;
    }
  }
}
