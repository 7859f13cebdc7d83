package io.sgs.engine.admin;

import io.micrometer.core.instrument.Clock;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.jvm.JvmGcMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import io.micrometer.core.instrument.config.MeterFilter;
import io.micrometer.core.instrument.distribution.DistributionStatisticConfig;
import io.micrometer.jmx.JmxConfig;
import io.micrometer.jmx.JmxMeterRegistry;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.sgs.engine.net.NetServer;
import io.sgs.engine.runtime.QueuedLogger;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.DoubleSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * One server's meters, for Prometheus and JMX. Those made here cost nothing until they are read.
 */
final class Metrics implements AutoCloseable {
  private static final String JMX_DOMAIN = "io.sgs";
  private static final Path PROCESS_STATUS = Path.of("/proc/self/status");

  /** 1, 2 and 5 of each power of ten, from 1 microsecond to 50 seconds. */
  private static final double[] BUCKET_NANOS =
      DoubleStream.iterate(1e3, nanos -> nanos <= 1e10, nanos -> nanos * 10)
          .flatMap(nanos -> DoubleStream.of(nanos, 2 * nanos, 5 * nanos))
          .toArray();

  private final CompositeMeterRegistry registry = new CompositeMeterRegistry();
  private final PrometheusMeterRegistry prometheus =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final MultiGauge build =
      MultiGauge.builder("sgs.build")
          .description("1, labelled with the id of the build that is serving")
          .register(registry);
  private final JvmGcMetrics collections = new JvmGcMetrics();

  /** Meters refer to their sources weakly, so this list keeps those alive. */
  private final List<DoubleSupplier> sources = new CopyOnWriteArrayList<>();

  Metrics(int port) {
    prometheus.config().meterFilter(new Buckets());
    registry.add(prometheus);
    // Another server of this JVM must not take the same domain in between.
    synchronized (Metrics.class) {
      boolean taken =
          List.of(ManagementFactory.getPlatformMBeanServer().getDomains()).contains(JMX_DOMAIN);
      String domain = taken ? JMX_DOMAIN + "." + port : JMX_DOMAIN;
      registry.add(new JmxMeterRegistry(new Jmx(domain), Clock.SYSTEM));
      addProcess();
    }
  }

  void addEngine(EngineParts parts) {
    gauge(
        "sgs.sessions",
        "Sessions, resumable ones without a link included",
        () -> parts.sessions().count());
    gauge("sgs.rooms", "Rooms that are running here", () -> parts.rooms().rows().size());
    counter(
        "sgs.logins",
        "Sessions begun, or taken over at the boot",
        () -> parts.sessions().arrivals());
    counter(
        "sgs.messages.sent",
        "Messages to clients, once for each receiver",
        () -> parts.outboxes().sent());
    gauge(
        "sgs.queue.runnable",
        "Sessions and tasks that are running or wait for a worker",
        () -> parts.scheduler().load());
    gauge(
        "sgs.queue.inbox.bytes",
        "Clients' messages that are not yet durably handled",
        () -> parts.sessions().inboxBytes());
    gauge(
        "sgs.queue.commit.bytes",
        "Committed work that has not left the engine",
        () -> parts.backlog().bytes());
    counter(
        "sgs.cluster.refusals",
        "Transactions that a shared store refused",
        () -> parts.writer().counts().refused());
    counter(
        "sgs.cache.hits", "Reads that the object cache answered", () -> parts.versions().hits());
    counter("sgs.cache.misses", "Reads that went to the store", () -> parts.versions().misses());
    gauge("sgs.memory.store.bytes", "The store's native memory", () -> parts.store().nativeBytes());
  }

  void addBuilds(Builds builds) {
    counter(
        "sgs.reloads",
        "Builds that have replaced the serving one",
        () -> builds.counts().reloads());
    counter("sgs.reloads.refused", "Builds that were refused", () -> builds.counts().refusals());
    counter(
        "sgs.builds.leaked",
        "Replaced builds that stayed in memory",
        () -> builds.counts().leaked());
    showBuild(builds);
  }

  synchronized void showBuild(Builds builds) {
    build.register(List.of(MultiGauge.Row.of(Tags.of("build", builds.serving()), 1)));
  }

  private void addProcess() {
    counter("sgs.log.dropped", "Lines that the log had no room for", () -> QueuedLogger.dropped());
    gauge(
        "sgs.memory.network.bytes",
        "Direct memory pooled for sockets",
        () -> NetServer.pooledDirectBytes());
    if (Files.isReadable(PROCESS_STATUS)) {
      gauge(
          "sgs.memory.resident.bytes", "All of the process that is in RAM", () -> residentBytes());
    }
    List.of(
            collections,
            new JvmMemoryMetrics(),
            new JvmThreadMetrics(),
            new FileDescriptorMetrics(),
            new ProcessorMetrics(),
            new UptimeMetrics())
        .forEach(binder -> binder.bindTo(registry));
  }

  private void gauge(String name, String meaning, DoubleSupplier value) {
    sources.add(value);
    Gauge.builder(name, value, DoubleSupplier::getAsDouble).description(meaning).register(registry);
  }

  private void counter(String name, String meaning, DoubleSupplier value) {
    sources.add(value);
    FunctionCounter.builder(name, value, DoubleSupplier::getAsDouble)
        .description(meaning)
        .register(registry);
  }

  private static double residentBytes() {
    try {
      Matcher line =
          Pattern.compile("VmRSS:\\s*(\\d+) kB")
              .matcher(Files.readString(PROCESS_STATUS, StandardCharsets.ISO_8859_1));
      return line.find() ? 1024 * Double.parseDouble(line.group(1)) : Double.NaN;
    } catch (IOException outOfFiles) {
      return Double.NaN;
    }
  }

  MeterRegistry registry() {
    return registry;
  }

  String scrape() {
    return prometheus.scrape();
  }

  @Override
  public void close() {
    collections.close();
    registry.close();
  }

  private record Jmx(@Override String domain) implements JmxConfig {
    @Override
    public @Nullable String get(String key) {
      return null;
    }
  }

  /** Makes our timers histograms. JMX has percentiles of its own, and needs none. */
  private static final class Buckets implements MeterFilter {
    @Override
    public DistributionStatisticConfig configure(Meter.Id id, DistributionStatisticConfig config) {
      return id.getName().startsWith("sgs.")
          ? DistributionStatisticConfig.builder()
              .serviceLevelObjectives(BUCKET_NANOS)
              .build()
              .merge(config)
          : config;
    }
  }
}
