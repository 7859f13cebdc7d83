package io.sgs.app.util;

import io.sgs.app.AppContext;
import io.sgs.app.ManagedObject;
import io.sgs.app.ManagedReference;
import java.io.Serializable;
import java.util.function.Consumer;

/** A managed object that a collection owns and the game never sees. */
interface Part extends ManagedObject, Serializable {
  /** Names the parts that must be removed along with this one. */
  void forEachOwned(Consumer<ManagedReference<?>> action);

  default void markChanged() {
    AppContext.getDataManager().markForUpdate(this);
  }

  /** Removes this part alone. */
  default void delete() {
    AppContext.getDataManager().removeObject(this);
  }

  static <P extends Part> ManagedReference<P> reference(P part) {
    return AppContext.getDataManager().createReference(part);
  }
}
