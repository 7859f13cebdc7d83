package io.sgs.records;

import io.sgs.app.AppContext;
import io.sgs.app.DataManager;
import org.jspecify.annotations.Nullable;

/** The layer's use of bound names. */
final class Bindings {
  private Bindings() {}

  static <T> @Nullable T find(String name, Class<T> type) {
    return AppContext.getDataManager().findBinding(name, type);
  }

  /** Removes a name and its object. */
  static void remove(String name) {
    DataManager data = AppContext.getDataManager();
    data.removeObject(data.getBinding(name));
    data.removeBinding(name);
  }

  /** Returns the next name that has a prefix, or null. */
  static @Nullable String next(String prefix, String after) {
    String name = AppContext.getDataManager().nextBoundName(after);
    return name != null && name.startsWith(prefix) ? name : null;
  }
}
