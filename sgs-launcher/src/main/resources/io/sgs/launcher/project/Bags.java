package {{package}};

import io.sgs.app.ClientSession;
import io.sgs.records.MapKind;
import io.sgs.records.MirroredMap;
import io.sgs.records.Refusal;
import io.sgs.records.Request;
import java.io.Serializable;

/** What players own. It outlives their sessions, and the server. */
final class Bags {
  enum Item {
    APPLE,
    GEM
  }

  record Stack(int count) implements Serializable {}

  /** A map for each player, from an item's name to how many they have. Only they see it. */
  static final MapKind<Stack> BAGS = MapKind.of("bag", Stack.class);

  record Gather() implements Request<Item> {}

  static Item gather(ClientSession session, Gather request) {
    Item found = Zones.zoneOf(session).equals(Zones.CAVE) ? Item.GEM : Item.APPLE;
    add(session.getName(), found, 1);
    return found;
  }

  static void move(Item item, String from, String to) {
    add(from, item, -1);
    add(to, item, 1);
  }

  private static void add(String player, Item item, int more) {
    MirroredMap<Stack> bag = BAGS.map(player);
    Stack before = bag.get(item.name());
    int count = Math.addExact(before == null ? 0 : before.count(), more);
    if (count < 0) {
      throw new Refusal("lacking", player + " has no " + item + ".");
    } else if (count == 0) {
      bag.remove(item.name());
    } else {
      bag.put(item.name(), new Stack(count));
    }
  }
}
