package io.sgs.simulation.store;

import com.google.common.collect.Lists;
import io.sgs.engine.cluster.Change;
import io.sgs.engine.cluster.ClaimedKeys;
import io.sgs.engine.cluster.Cluster;
import io.sgs.engine.cluster.NodeBuild;
import io.sgs.engine.cluster.SharedStore;
import io.sgs.engine.cluster.StoreTransaction;
import io.sgs.engine.runtime.Platform;
import io.sgs.engine.runtime.Signal;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Version;
import io.sgs.simulation.seed.Dice;
import io.sgs.simulation.seed.Fault;
import io.sgs.simulation.seed.Faults;
import io.sgs.simulation.store.Nodes.Log;
import io.sgs.simulation.store.Nodes.LogRow;
import io.sgs.simulation.time.Timeline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A shared store with one live node, which keeps the rules of the PostgreSQL store. Each boot joins
 * as a new node. A batch can be read only once it is durable.
 */
public sealed class NodeStore extends FaultyStore implements SharedStore permits LiveNodeStore {
  private final Nodes nodes;
  private final int node;
  private final Cluster cluster;
  private final Consumer<StoreTransaction> onDurable;
  private final int rowsPerPage;
  private final ReadLimits readLimits;
  private final Hints hints;
  private @Nullable Answer unheard;

  public NodeStore(
      Disk disk,
      Platform platform,
      Timeline timeline,
      Dice dice,
      Faults faults,
      Runnable crash,
      Consumer<StoreTransaction> onDurable) {
    this(
        disk,
        timeline,
        dice,
        faults,
        crash,
        onDurable,
        (store, node) -> new SuccessorCluster(store, disk.nodes(), node, platform));
  }

  NodeStore(
      Disk disk,
      Timeline timeline,
      Dice dice,
      Faults faults,
      Runnable crash,
      Consumer<StoreTransaction> onDurable,
      BiFunction<FaultyStore, Integer, Cluster> membership) {
    super(disk, timeline, dice, faults, crash);
    this.nodes = disk.nodes();
    this.node = nodes.join();
    this.cluster = membership.apply(this, node);
    this.onDurable = onDurable;
    this.rowsPerPage = (int) dice.spread(1, 100);
    // With so few permits to wait, many misses suspend their events.
    this.readLimits = new ReadLimits(dice.between(1, 2), dice.between(1, 3));
    this.hints = new Hints(disk, dice, faults);
  }

  @Override
  public int node() {
    return node;
  }

  @Override
  public Cluster cluster() {
    return cluster;
  }

  @Override
  public ReadLimits readLimits() {
    return readLimits;
  }

  @Override
  public List<Version> readFirst(List<Key> keys) {
    return ask(() -> keys.stream().limit(rowsPerPage).map(disk::read).toList());
  }

  @Override
  public Answer submit(List<? extends StoreTransaction> batch, long applicationMillis) {
    beforeWrite();
    if (unheard == null) {
      beforeSync();
      unheard = store(batch, applicationMillis);
      afterSync();
    }
    mayLoseAnswer();
    Answer answer = unheard;
    unheard = null;
    return answer;
  }

  private Answer store(List<? extends StoreTransaction> batch, long applicationMillis) {
    Refusals refusals = refuse(batch);
    var accepted = new ArrayList<StoreTransaction>(batch);
    refusals.places().stream().mapToObj(batch::get).forEach(accepted::remove);
    List<Version> writes = accepted.stream().flatMap(each -> each.writes().stream()).toList();
    disk.write(writes, applicationMillis, () -> accepted.forEach(onDurable));
    disk.sync();
    writes.forEach(write -> nodes.written(write, node));
    hints.written(writes);
    long before = ownLog().head;
    long first = addToLogs(batch, refusals.places());
    return new Answer(
        refusals.places(),
        refusals.blocked(),
        List.copyOf(refusals.stale()),
        refusals.stale().stream().map(disk::read).filter(Version::isPresent).toList(),
        hints.choose(),
        first,
        before,
        ownLog().head);
  }

  Refusals refuse(List<? extends StoreTransaction> batch) {
    return Refusals.choose(batch, dice, faults);
  }

  /** Returns the first position. Refused items use up theirs, and a removed node gets nothing. */
  private long addToLogs(List<? extends StoreTransaction> batch, BitSet refused) {
    long base = 0;
    for (StoreTransaction each : batch) {
      for (StoreTransaction.AddressedItem item : each.logItems()) {
        for (int receiver : item.nodes()) {
          base = Math.max(base, logOf(receiver).head);
        }
      }
    }
    var added = new TreeMap<Integer, List<LogRecord>>();
    long position = base;
    for (int i = 0; i < batch.size(); i++) {
      for (StoreTransaction.AddressedItem item : batch.get(i).logItems()) {
        var record = new LogRecord(++position, item.item());
        for (int receiver : refused.get(i) ? new int[0] : item.nodes()) {
          added.computeIfAbsent(receiver, first -> new ArrayList<>()).add(record);
        }
      }
    }
    for (var each : added.entrySet()) {
      Log log = logOf(each.getKey());
      log.rows.add(new LogRow(base + 1, position, each.getValue()));
      log.head = position;
      if (each.getKey() != node) {
        log.onGrowth.wake();
      }
    }
    return base + 1;
  }

  @Override
  public @Nullable Map<Key, Change> awaitTurn() {
    return ask(hints::choose);
  }

  @Override
  public void endTurn() {
    answerOrThrow();
  }

  /** No other node is alive to be held back by a claim. */
  @Override
  public void claim(ClaimedKeys keys, Duration age, Duration term) {
    answerOrThrow();
  }

  @Override
  public void renewClaim(Duration term) {
    answerOrThrow();
  }

  @Override
  public void dropClaim() {
    answerOrThrow();
  }

  /** Like a refusal, this may blame keys that nobody has changed. */
  @Override
  public List<Key> staleAmong(List<Version> versions) {
    return ask(
        () ->
            versions.stream()
                .map(Version::key)
                .filter(key -> faults.strikes(Fault.REFUSAL))
                .toList());
  }

  @Override
  public List<Version> readSmall(List<Key> keys) {
    return keys.stream().map(disk::read).toList();
  }

  @Override
  public Page readLog(long after, long through) {
    List<LogRow> rows =
        ask(
            () ->
                ownLog().rows.stream()
                    .filter(row -> row.last() > after && row.last() <= through)
                    .limit(rowsPerPage)
                    .toList());
    return pageOf(rows, rows.isEmpty() ? after : rows.get(rows.size() - 1).last());
  }

  @Override
  public Page readLogBackwards(int of, long after, long through) {
    List<LogRow> latestFirst =
        ask(
            () ->
                Lists.reverse(logOf(of).rows).stream()
                    .filter(row -> row.last() > after && row.first() <= through)
                    .limit(rowsPerPage)
                    .toList());
    List<LogRow> rows = Lists.reverse(latestFirst);
    return pageOf(rows, rows.isEmpty() ? after : rows.get(0).first() - 1);
  }

  private static Page pageOf(List<LogRow> rows, long edge) {
    return new Page(rows.stream().flatMap(row -> row.records().stream()).toList(), edge);
  }

  @Override
  public void trimLog(long through) {
    answerOrThrow();
    ownLog().rows.removeIf(row -> row.last() <= through);
  }

  private Log ownLog() {
    return logOf(node);
  }

  private Log logOf(int other) {
    return nodes.logs.getOrDefault(other, new Log());
  }

  @Override
  public void onLogGrowth(Signal signal) {
    ownLog().onGrowth = signal;
  }

  @Override
  public NodeBuild firstBuild() {
    return new SoleBuild(this);
  }

  @Override
  public List<Version> scanOwnedBy(int owner, KeyRange range, int limit) {
    return ask(
        () ->
            disk.scan(range, Integer.MAX_VALUE).stream()
                .filter(row -> nodes.owns(owner, row.key()))
                .limit(limit)
                .toList());
  }
}
