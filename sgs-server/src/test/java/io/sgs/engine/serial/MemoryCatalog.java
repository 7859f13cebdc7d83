package io.sgs.engine.serial;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

final class MemoryCatalog implements ClassCatalog {
  private final List<ByteBuffer> entries = new ArrayList<>();

  @Override
  public synchronized int idOf(byte[] description) {
    var entry = ByteBuffer.wrap(description);
    if (!entries.contains(entry)) {
      entries.add(entry);
    }
    return entries.indexOf(entry) + 1;
  }

  @Override
  public synchronized byte[] description(int id) {
    return id <= entries.size() ? entries.get(id - 1).array() : null;
  }
}
