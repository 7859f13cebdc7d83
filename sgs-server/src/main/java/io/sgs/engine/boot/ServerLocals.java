package io.sgs.engine.boot;

import io.sgs.app.CurrentServer;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One build's settings, and what libraries keep in memory while it serves. */
final class ServerLocals implements CurrentServer {
  private final Properties settings;
  private final boolean reloaded;
  private final Map<Class<?>, Object> values = new ConcurrentHashMap<>();

  ServerLocals(Properties settings, boolean reloaded) {
    this.reloaded = reloaded;
    this.settings = settings;
  }

  @Override
  public @Nullable String setting(String key) {
    return settings.getProperty(key);
  }

  @Override
  public boolean isReloaded() {
    return reloaded;
  }

  @Override
  public <T> T local(Class<T> type, Supplier<? extends T> initial) {
    // The supplier is game code, which may ask for another local, so it runs outside the map's
    // lock.
    if (!values.containsKey(type)) {
      values.putIfAbsent(type, initial.get());
    }
    return type.cast(values.get(type));
  }

  <T> @Nullable T find(Class<T> type) {
    return type.cast(values.get(type));
  }
}
