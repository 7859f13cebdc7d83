package io.sgs.engine.auth;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

class MapAccounts implements Accounts {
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
  public void put(String name, byte[] record) {
    records.put(name, record);
  }
}
