package {{package}};

import io.sgs.app.Task;
import io.sgs.records.MapKind;
import io.sgs.records.MirroredMap;
import io.sgs.records.Refusal;
import java.io.Serializable;
import java.util.Locale;

/** What players own. It outlives their sessions, and the server. */
final class Bags {
  enum Item {
    APPLE,
    GEM
  }

  record Stack(int count) implements Serializable {}

  /** A map for each player, from an item's name to how many they have. Only they see it. */
  static final MapKind<Stack> BAGS = MapKind.of("bag", Stack.class);

  /** A room cannot touch a bag, so it commits this task, which runs as a transaction. */
  record Add(String player, Item item) implements Task, Serializable {
    @Override
    public void run() {
      add(player, item);
    }
  }

  static void add(String player, Item item) {
    MirroredMap<Stack> bag = BAGS.map(player);
    Stack before = bag.get(item.name());
    bag.put(item.name(), new Stack(before == null ? 1 : before.count() + 1));
  }

  static void take(String player, Item item) {
    MirroredMap<Stack> bag = BAGS.map(player);
    Stack before = bag.remove(item.name());
    if (before == null) {
      throw new Refusal("lacking", "You have no " + item.name().toLowerCase(Locale.ROOT) + ".");
    } else if (before.count() > 1) {
      bag.put(item.name(), new Stack(before.count() - 1));
    }
  }
}
