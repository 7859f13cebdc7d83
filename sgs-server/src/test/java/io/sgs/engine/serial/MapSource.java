package io.sgs.engine.serial;

import io.sgs.app.TransactionNotActiveException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

final class MapSource implements ObjectSource {
  final Map<Long, Supplier<Object>> objects = new HashMap<>();
  boolean serializing;

  @Override
  public Object get(long id) {
    if (serializing) {
      throw new TransactionNotActiveException("serializing");
    }
    return objects.get(id).get();
  }

  @Override
  public void setSerializing(boolean serializing) {
    this.serializing = serializing;
  }
}
