package io.sgs.engine.txn;

import io.sgs.engine.serial.ClassCatalog;
import io.sgs.engine.store.Store;
import org.jspecify.annotations.Nullable;

/** The store's class descriptions, as a transaction's serializer uses them. */
public record StoredClasses(Store store) implements ClassCatalog {
  @Override
  public int idOf(byte[] description) {
    return Transaction.askStore(() -> store.classId(description));
  }

  @Override
  public byte @Nullable [] description(int id) {
    return Transaction.askStore(() -> store.classDescription(id));
  }
}
