package io.sgs.engine.boot;

import io.sgs.app.CurrentServer;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One engine's settings, and what libraries keep in its memory. */
final class ServerLocals implements CurrentServer {
  private final Properties settings;
  private final Map<Class<?>, Object> values = new ConcurrentHashMap<>();

  ServerLocals(Properties settings) {
    this.settings = settings;
  }

  @Override
  public @Nullable String setting(String key) {
    return settings.getProperty(key);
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
}
