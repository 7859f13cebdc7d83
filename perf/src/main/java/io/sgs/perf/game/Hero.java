package io.sgs.perf.game;

import io.sgs.app.ManagedObject;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A player's character, of the size that a role-playing game stores. */
public final class Hero implements ManagedObject, Serializable {
  private static final long serialVersionUID = 1;
  private static final int ITEMS = 20;
  private static final List<String> SKILLS =
      List.of(
          "alchemy",
          "archery",
          "cooking",
          "fencing",
          "fishing",
          "healing",
          "mining",
          "riding",
          "smithing",
          "stealth");

  private final String name;
  private final List<Item> items = new ArrayList<>();
  private final Map<String, Integer> skills = new HashMap<>();
  private long experience;

  public Hero(String name) {
    this.name = name;
    for (int i = 0; i < ITEMS; i++) {
      items.add(new Item("item-" + i));
    }
    SKILLS.forEach(skill -> skills.put(skill, 1));
  }

  /** Wears an item and raises a skill. Returns the new experience. */
  public long train() {
    items.get((int) (experience % ITEMS)).wear++;
    skills.merge(SKILLS.get((int) (experience % SKILLS.size())), 1, Integer::sum);
    return ++experience;
  }

  @Override
  public String toString() {
    return name + " with " + items;
  }

  private static final class Item implements Serializable {
    private static final long serialVersionUID = 1;

    private final String kind;
    private int wear;

    Item(String kind) {
      this.kind = kind;
    }

    @Override
    public String toString() {
      return kind + " (worn " + wear + ")";
    }
  }
}
