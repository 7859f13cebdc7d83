package io.sgs.simulation.cluster;

import io.sgs.app.AppContext;
import io.sgs.app.AppListener;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.ManagedObject;
import io.sgs.app.ManagedReference;
import io.sgs.simulation.seed.Dice;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.IntStream;

/** The items that are in no room, and the rooms. Its static methods are transactions. */
public final class LootWorld implements ManagedObject, Serializable {
  /** The game, which has no sessions. */
  public static final class Game implements AppListener, Serializable {
    private static final long serialVersionUID = 1;

    @Override
    public void initialize(Properties properties) {
      AppContext.getDataManager().setBinding(NAME, new LootWorld());
    }

    @Override
    public ClientSessionListener loggedIn(ClientSession session) {
      throw new AssertionError("These nodes have no ports.");
    }
  }

  private static final long serialVersionUID = 1;
  private static final String NAME = "world";
  private static final List<Integer> ALL_ITEMS = IntStream.range(0, 20).boxed().toList();
  private static final int MAX_ROOMS = 5;
  private static final int PLAYERS = 6;

  final List<Integer> items = new ArrayList<>(ALL_ITEMS);
  final List<ManagedReference<RoomJournal>> journals = new ArrayList<>();
  final List<String> breaches = new ArrayList<>();
  private boolean frozen;

  static LootWorld get() {
    return (LootWorld) AppContext.getDataManager().getBinding(NAME);
  }

  /** Opens a room, or sends one a message, seats a player in it or closes it. */
  public static void move(long seed) {
    var dice = new Dice(seed);
    LootWorld world = get();
    if (world.frozen) {
      return;
    } else if (dice.below(2 * MAX_ROOMS) < MAX_ROOMS - world.journals.size()
        || world.journals.isEmpty()) {
      world.journals.add(AppContext.getDataManager().createReference(new RoomJournal()));
      return;
    }
    RoomJournal journal = dice.pick(world.journals).getForUpdate();
    if (dice.chance(0.1)) {
      journal.room.close();
    } else if (dice.chance(0.3) && journal.room.isOpen()) {
      journal.room.seat("player" + dice.below(PLAYERS), journal.nextMessage(world.items));
    } else {
      journal.room.send(journal.nextMessage(dice.chance(0.5) ? world.items : List.of()));
    }
  }

  /** Makes every later move do nothing, and returns the ids of the rooms that are open. */
  public static List<Long> freeze() {
    get().frozen = true;
    return get().journals.stream()
        .map(journal -> journal.get().room)
        .filter(room -> room.isOpen())
        .map(room -> room.id())
        .toList();
  }

  /** Closes every room, and returns the ids of those that are not yet gone. */
  public static List<Long> closeAll() {
    get().journals.forEach(journal -> journal.get().room.close());
    return get().journals.stream().map(journal -> journal.get().room.id()).toList();
  }

  /** Once all rooms are gone, returns what has gone wrong. */
  public static List<String> audit() {
    var found = new ArrayList<>(get().breaches);
    List<Integer> items = get().items.stream().sorted().toList();
    if (!items.equals(ALL_ITEMS)) {
      found.add("Items are lost or doubled, for the world has " + items + ".");
    }
    return found;
  }
}
