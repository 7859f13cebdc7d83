package io.sgs.simulation.cluster;

import static java.util.Objects.requireNonNull;

import io.sgs.app.AppContext;
import io.sgs.app.ManagedObject;
import io.sgs.app.ManagedReference;
import io.sgs.rooms.ClosedRoom;
import io.sgs.rooms.RoomHandle;
import io.sgs.rooms.RoomListener;
import io.sgs.rooms.Rooms;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/** The world's record of what has passed between it and one room. */
final class RoomJournal implements ManagedObject, Serializable {
  private static final long serialVersionUID = 1;

  private record Compare(ManagedReference<RoomJournal> journal) implements RoomListener {
    @Override
    public void closed(ClosedRoom room) {
      journal.get().compare(room);
    }
  }

  final RoomHandle room;
  private final List<Long> ran = new ArrayList<>();
  private long sent;

  /** Opens the room. */
  RoomJournal() {
    ManagedReference<RoomJournal> self = AppContext.getDataManager().createReference(this);
    room = Rooms.open(new LootRoom(self));
    room.setListener(new Compare(self));
  }

  Parcel nextMessage(List<Integer> items) {
    return Parcel.from(items, sent++);
  }

  void takeBack(Parcel parcel) {
    ran.add(parcel.number());
    if (!parcel.items().isEmpty()) {
      LootWorld.get().items.addAll(parcel.items());
    }
  }

  /** An attempt may have read stale data, so a breach is stored, and counts if this commits. */
  private void compare(ClosedRoom closed) {
    LootWorld world = LootWorld.get();
    LootRoom last = requireNonNull(closed.lastState(LootRoom.class));
    closed.unhandledMessages().forEach(last::received);
    if (closed.failure() != null) {
      world.breaches.add("The server closed %s. %s".formatted(room, closed.failure()));
    }
    if (!last.handled.equals(LongStream.range(0, sent).boxed().toList())) {
      world.breaches.add("Of %d messages, %s got %s.".formatted(sent, room, last.handled));
    }
    if (!last.committed.equals(ran)) {
      world.breaches.add(
          "The world ran other tasks than %s committed: %s, and not %s."
              .formatted(room, ran, last.committed));
    }
    world.items.addAll(last.items);
    world.journals.remove(AppContext.getDataManager().createReference(this));
    AppContext.getDataManager().removeObject(this);
  }
}
