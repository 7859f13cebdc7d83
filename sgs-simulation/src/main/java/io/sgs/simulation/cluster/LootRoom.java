package io.sgs.simulation.cluster;

import io.sgs.app.ManagedReference;
import io.sgs.app.Task;
import io.sgs.rooms.Room;
import io.sgs.rooms.Seat;
import io.sgs.rooms.Tick;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** Takes items in messages and hands them back in tasks, and remembers the order of both. */
final class LootRoom extends Room<LootRoom.Input> {
  record Input(boolean pressed) {}

  private static final long serialVersionUID = 1;
  private static final int TICKS_PER_SECOND = 10;

  final List<Integer> items = new ArrayList<>();
  final List<Long> handled = new ArrayList<>();
  final List<Long> committed = new ArrayList<>();

  private final ManagedReference<RoomJournal> journal;
  private final double commitChance = Scene.current().dice.pick(List.of(0.0, 0.2, 0.9));
  private String mark = Scene.current().checker.opened();
  private transient boolean hasTicked;

  LootRoom(ManagedReference<RoomJournal> journal) {
    super(TICKS_PER_SECOND);
    this.journal = journal;
  }

  @Override
  protected void joined(Seat seat) {
    received(seat.details(Parcel.class));
  }

  @Override
  protected void received(Object message) {
    var parcel = (Parcel) message;
    handled.add(parcel.number());
    items.addAll(parcel.items());
  }

  @Override
  protected void tick(Tick tick) {
    Scene scene = Scene.current();
    mark = scene.checker.ticked(handle().id(), mark, !hasTicked);
    hasTicked = true;
    while (scene.dice.chance(commitChance / 2)) {
      // A random number tells this task from the one that another run commits in its place.
      Parcel parcel = Parcel.from(items, scene.dice.nextSeed());
      committed.add(parcel.number());
      commit(new HandBack(journal, parcel));
    }
    if (!scene.faults.haveStopped() && scene.dice.chance(0.005)) {
      close();
    }
  }

  private record HandBack(ManagedReference<RoomJournal> journal, Parcel parcel)
      implements Task, Serializable {
    @Override
    public void run() {
      journal.getForUpdate().takeBack(parcel);
    }
  }
}
