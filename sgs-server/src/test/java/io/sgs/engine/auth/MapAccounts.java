package io.sgs.engine.auth;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

class MapAccounts implements AccountStore {
  private final Map<String, byte[]> records = new ConcurrentHashMap<>();

  @Override
  public byte[] get(String name) {
    return records.get(name);
  }

  @Override
  public boolean create(String name, byte[] record) {
    return records.putIfAbsent(name, record) == null;
  }

  @Override
  public void replace(String name, byte[] expected, byte[] record) {
    records.computeIfPresent(name, (same, now) -> Arrays.equals(now, expected) ? record : now);
  }

  @Override
  public void put(String name, byte[] record) {
    records.put(name, record);
  }

  @Override
  public void remove(String name) {
    records.remove(name);
  }

  @Override
  public <T> T atomically(Supplier<T> calls) {
    return calls.get();
  }
}
