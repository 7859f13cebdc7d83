package io.sgs.engine.cluster;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Longs;
import io.sgs.engine.commit.Conflict;
import io.sgs.engine.commit.Source;
import io.sgs.engine.schedule.Event;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Version;
import io.sgs.engine.txn.Transaction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An attempt that also keeps what a shared store needs to check it, and what it rests on. Its
 * worker owns it until it commits, and the writer after that.
 */
final class SpeculativeAttempt extends LoadingAttempt implements StoreTransaction {
  final SpeculativeCommitLog log;
  private final List<Scan> scans = new ArrayList<>();
  private final List<AddressedItem> logItems = new ArrayList<>();
  private final Set<Long> dependencies = new HashSet<>();
  private List<Version> inheritedReads = List.of();
  private @Nullable Transaction txn;
  private long ranNanos;
  private boolean blocked;
  private boolean rolledBack;

  /** This is the epoch of the latest rollback that it has checked itself against. */
  int epoch;

  /** The objects whose copies may lack some stored fields, with their stored bytes. */
  final Map<Long, byte[]> partlyRead = new LinkedHashMap<>();

  SpeculativeAttempt(SpeculativeCommitLog log, Source source, StoreReader reader, int epoch) {
    super(log, source, reader);
    this.log = log;
    this.epoch = epoch;
  }

  static SpeculativeAttempt of(Transaction txn) {
    return (SpeculativeAttempt) txn.attempt();
  }

  static Conflict rollbackConflict() {
    return new Conflict("The store refused a transaction that this one may have seen.");
  }

  /** Attempts that give the same object here must commit in order, or not at all. */
  Object order() {
    return source() instanceof Event event ? event.queue() : source();
  }

  @Override
  protected void scanned(KeyRange range, List<Version> found, List<Version> pinned) {
    super.scanned(range, found, pinned);
    pinned.forEach(version -> dependOn(version.sequence()));
    scans.add(new Scan(range, found, keysWrittenIn(range)));
  }

  void dependOn(long sequence) {
    if (sequence > log.releasedSequence()) {
      dependencies.add(sequence);
    }
  }

  boolean dependsOnAny(Set<Long> sequences) {
    return !dependencies.isEmpty() && !Collections.disjoint(sequences, dependencies);
  }

  /** Makes this attempt, which clears up after a failed one, stand or fall with what that read. */
  void inherit(SpeculativeAttempt failed) {
    if (failed.restsOnRollback()) {
      abort(rollbackConflict());
    }
    failed.reads().forEach(read -> dependOn(read.sequence()));
    failed.dependencies.forEach(this::dependOn);
    inheritedReads = failed.reads();
    scans.addAll(failed.scans);
  }

  /** Has the next attempt read afresh what another node may have changed since this one read it. */
  void distrustReads() {
    super.reads().forEach(read -> log.evict(read.key()));
  }

  /** Whether a rollback has taken back something that this attempt may have seen. */
  boolean restsOnRollback() {
    while (!rolledBack && epoch != log.epoch()) {
      List<Rollback> missed = log.rollbacksMissedBy(this);
      rolledBack =
          missed == null
              ? !standsAlone()
              : missed.stream().anyMatch(rollback -> rollback.hits(this));
      dropPagesIf(range -> missed == null || missed.stream().anyMatch(each -> each.touches(range)));
    }
    return rolledBack;
  }

  /**
   * Whether it can go on without knowing which rollbacks it has missed, as a long attempt on a busy
   * node must. The store checks its reads and ranges, so it needs only to rest on nothing else.
   */
  private boolean standsAlone() {
    return dependencies.isEmpty()
        && source() instanceof Event event
        && event.queue().first() == event
        && reads().stream().noneMatch(log::knowsAnotherVersion);
  }

  @Override
  protected void checkLive() {
    // A rollback forgets keys, so memory no longer shows that they are newer than the start. An
    // attempt that outlives a rollback therefore moves its start beyond it.
    while (epoch != log.epoch() && !restsOnRollback()) {
      long latest = log.latestSequenceFrom(0);
      abortIfStale();
      if (epoch == log.epoch()) {
        startAt(latest);
      }
    }
    if (rolledBack) {
      abort(rollbackConflict());
    }
    super.checkLive();
  }

  /** Puts its event back. The caller holds the commit lock, and undoes the latest commit first. */
  void undo() {
    if (source() instanceof Event event) {
      SpeculativeRetryPolicy.countRollback(event, this);
      event.queue().addFirst(event);
    }
    discard();
  }

  void addLogItem(AddressedItem item) {
    logItems.add(item);
  }

  void runsAs(Transaction running) {
    txn = running;
  }

  Transaction txn() {
    return requireNonNull(txn);
  }

  /** Notes that its work is done, whether it commits or not. A retry will not have its waits. */
  void finish() {
    ranNanos = txn == null ? 0 : txn.countedNanos();
  }

  long ranNanos() {
    return ranNanos;
  }

  /** Notes that it wrote a key which another event has claimed. */
  void markBlocked() {
    blocked = true;
  }

  boolean wasBlocked() {
    return blocked;
  }

  @Override
  public List<Version> reads() {
    return inheritedReads.isEmpty()
        ? super.reads()
        : Stream.concat(inheritedReads.stream(), super.reads().stream()).toList();
  }

  /** Leaves out the inherited reads, which this node never validated, and which may be stale. */
  List<Version> ownReads() {
    return super.reads();
  }

  @Override
  public long[] dependencies() {
    return Longs.toArray(dependencies);
  }

  @Override
  public List<Scan> scans() {
    return scans;
  }

  @Override
  public List<AddressedItem> logItems() {
    return logItems;
  }
}
