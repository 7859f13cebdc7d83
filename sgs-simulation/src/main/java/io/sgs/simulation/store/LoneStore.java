package io.sgs.simulation.store;

import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Version;
import io.sgs.simulation.seed.Dice;
import io.sgs.simulation.seed.Faults;
import io.sgs.simulation.time.Timeline;
import java.util.List;
import java.util.function.Consumer;

/** A lone server's store. As in RocksDB, a batch can be read before it is synced. */
public final class LoneStore extends FaultyStore {
  private final Consumer<List<Version>> onDurable;

  public LoneStore(
      Disk disk,
      Timeline timeline,
      Dice dice,
      Faults faults,
      Runnable crash,
      Consumer<List<Version>> onDurable) {
    super(disk, timeline, dice, faults, crash);
    this.onDurable = onDurable;
  }

  @Override
  public void commit(List<Version> writes, long applicationMillis) {
    beforeWrite();
    disk.write(writes, applicationMillis, () -> onDurable.accept(writes));
    beforeSync();
    disk.sync();
    afterSync();
  }

  @Override
  public void discard(KeyRange range) {
    answerOrThrow();
    disk.discard(range);
  }
}
