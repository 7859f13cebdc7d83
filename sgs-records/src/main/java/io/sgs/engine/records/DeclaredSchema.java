package io.sgs.engine.records;

import io.sgs.records.RecordGame;
import io.sgs.wire.schema.Schema;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/** Asks a game for its API, by reflection so that the method need not be public. */
public final class DeclaredSchema {
  private DeclaredSchema() {}

  /**
   * Returns the API that a game's listener declares, without its rooms, or {@link Schema#RAW}
   * unless the listener is a {@code RecordGame}. It needs no server.
   *
   * @throws IllegalArgumentException if something declared cannot be sent
   */
  public static Schema of(Class<?> listener) throws ReflectiveOperationException {
    if (!RecordGame.class.isAssignableFrom(listener)) {
      return Schema.RAW;
    }
    Constructor<?> constructor = listener.getConstructor();
    Method schema = RecordGame.class.getDeclaredMethod("schema");
    constructor.setAccessible(true);
    schema.setAccessible(true);
    try {
      return (Schema) schema.invoke(constructor.newInstance());
    } catch (InvocationTargetException failure) {
      if (failure.getCause() instanceof IllegalArgumentException unfit) {
        throw unfit;
      }
      throw failure;
    }
  }
}
