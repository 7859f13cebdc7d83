package io.sgs.engine.testing;

import io.sgs.app.AppContext;
import io.sgs.app.DataManager;
import io.sgs.app.ManagedObject;
import io.sgs.app.NameNotBoundException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** A stored list of what happened, so that only committed transactions show in it. */
public final class Journal implements ManagedObject, Serializable {
  private static final long serialVersionUID = 1;

  private final List<String> lines = new ArrayList<>();

  public static void add(String line) {
    get().lines.add(line);
  }

  /** Stores it now, for a test that counts records. */
  public static void create() {
    get();
  }

  public static List<String> of(TestWorld world) {
    return world.call(() -> List.copyOf(get().lines));
  }

  private static Journal get() {
    DataManager data = AppContext.getDataManager();
    try {
      return (Journal) data.getBinding("journal");
    } catch (NameNotBoundException first) {
      var journal = new Journal();
      data.setBinding("journal", journal);
      return journal;
    }
  }
}
