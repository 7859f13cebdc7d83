package io.sgs.perf.server;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import io.sgs.perf.process.LoadFailure;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** The nodes of a cluster and their database, and the things that can befall a node. */
public final class Nodes implements Servers {
  private final ServerSpec spec;
  private final Path folder;
  private final Consumer<String> log;
  private final Database database;
  private final List<ServerProcess> running = new ArrayList<>();
  private final List<ServerProcess> ended = new ArrayList<>();
  private final Set<ServerProcess> paused = new HashSet<>();
  private final Map<ServerProcess, Gauges> lastRead = new HashMap<>();
  private int started;

  /** Starts the nodes all at once, and returns when each accepts connections. */
  public Nodes(ServerSpec spec, ClusterSpec cluster, Path folder, Consumer<String> log) {
    this.database = new Database(cluster, requireNonNull(folder.getParent()));
    this.spec = spec.with("sgs.cluster.url", database.url());
    this.folder = folder;
    this.log = log;
    try {
      add(cluster.nodes());
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  public Database database() {
    return database;
  }

  public void add(int count) {
    List<CompletableFuture<ServerProcess>> starting =
        Stream.generate(this::start).limit(count).toList();
    Throwable failure = null;
    for (var node : starting) {
      try {
        running.add(node.join());
      } catch (CompletionException e) {
        failure = requireNonNull(e.getCause());
      }
    }
    if (failure != null) {
      Throwables.throwIfUnchecked(failure);
      throw new IllegalStateException(failure);
    }
  }

  private CompletableFuture<ServerProcess> start() {
    String name = "node-" + ++started;
    ServerSpec own = spec.with("sgs.app.root", folder.resolve(name).toString());
    return CompletableFuture.supplyAsync(
        () -> new ServerProcess(own, folder, line -> log.accept(name + " " + line)),
        task -> new Thread(task, name).start());
  }

  public Duration lease() {
    return awake().findFirst().orElseThrow().lease();
  }

  /** Whether the nodes that are awake know of each other, and have given up on all the rest. */
  public boolean agreeOnMembers() {
    long count = awake().count();
    return awake().allMatch(node -> node.liveNodes() == count);
  }

  public void kill(ServerProcess node) {
    node.close();
    running.remove(node);
    paused.remove(node);
    ended.add(node);
  }

  public void pause(ServerProcess node) {
    node.process().signal("STOP");
    paused.add(node);
  }

  public void wake(ServerProcess node) {
    node.process().signal("CONT");
    paused.remove(node);
  }

  /** Wakes a node whose lease has been taken. It must notice, and exit. */
  public void wakeToExit(ServerProcess node) {
    wake(node);
    node.process().awaitExit();
    if (node.process().exitStatus().orElse(0) == 0) {
      throw new LoadFailure("A node that woke without its lease did not exit with an error.");
    }
    kill(node);
  }

  public void drain(ServerProcess node) {
    node.drain();
  }

  public long sessionsOn(ServerProcess node) {
    return requireNonNull(lastRead.get(node)).sessions();
  }

  public void stop(ServerProcess node) {
    node.stop();
    kill(node);
  }

  @Override
  public List<ServerProcess> all() {
    return List.copyOf(running);
  }

  @Override
  public Gauges read(Function<ServerProcess, Gauges> reading) {
    awake().forEach(node -> lastRead.put(node, reading.apply(node)));
    return lastRead.entrySet().stream()
        .map(last -> running.contains(last.getKey()) ? last.getValue() : last.getValue().spent())
        .reduce(Gauges.ofDatabase(database.cpuNanos()), Gauges::plus);
  }

  @Override
  public List<String> complaints() {
    return Stream.concat(ended.stream(), running.stream())
        .flatMap(node -> node.process().complaints().stream())
        .toList();
  }

  private Stream<ServerProcess> awake() {
    return running.stream().filter(node -> !paused.contains(node));
  }

  @Override
  public void close() {
    running.forEach(ServerProcess::close);
    database.close();
  }
}
