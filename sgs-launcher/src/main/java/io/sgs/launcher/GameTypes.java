package io.sgs.launcher;

import com.google.common.base.Throwables;
import io.sgs.engine.config.Config;
import io.sgs.engine.config.Settings;
import io.sgs.engine.records.DeclaredSchema;
import io.sgs.wire.schema.Schema;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;

/** Asks a game's classes for their API. An exception's message says why there is none. */
public final class GameTypes {
  /** How every file of declarations begins. */
  public static final String HEADER = "// Written by \"sgs types\"";

  private GameTypes() {}

  /** The whole API: the game's records, if it has any, and the rooms in {@code sgs.app.rooms}. */
  public static Schema schemaOf(Config config) throws IOException {
    List<String> rooms = config.get(Settings.APP_ROOMS);
    Schema records = recordsOf(config);
    if (records.raw() && rooms.isEmpty()) {
      throw new IOException(
          config.get(Settings.APP_LISTENER)
              + " does not extend RecordGame, so it declares no records, and sgs.app.rooms lists no rooms.");
    }
    return records.withRooms(roomsOf(rooms, config.classLoader()));
  }

  private static String roomsOf(List<String> names, ClassLoader loader) throws IOException {
    try {
      var classes = new ArrayList<Class<?>>();
      for (String name : names) {
        classes.add(Class.forName(name, false, loader));
      }
      return describeRooms(classes);
    } catch (IllegalArgumentException unfit) {
      throw new IOException(unfit.getMessage(), unfit);
    } catch (ClassNotFoundException | LinkageError failure) {
      throw new IOException(
          "Cannot load a class of room (%s). Build the game, and check sgs.app.rooms and sgs.app.classpath."
              .formatted(failure),
          failure);
    }
  }

  /**
   * Returns the schema's member {@code rooms}, in JSON.
   *
   * @throws IllegalArgumentException if a class is no room, or has something that cannot be sent
   */
  public static String describeRooms(List<Class<?>> roomClasses) {
    try {
      Method write =
          Class.forName("io.sgs.rooms.RoomSchemaWriter").getDeclaredMethod("write", List.class);
      write.setAccessible(true);
      return (String) write.invoke(null, roomClasses);
    } catch (ReflectiveOperationException failure) {
      if (failure.getCause() != null) {
        Throwables.throwIfUnchecked(failure.getCause());
      }
      throw new LinkageError(failure.getMessage(), failure);
    }
  }

  /** Returns the schema without its rooms. */
  public static Schema recordsOf(Config config) throws IOException {
    String listener = config.get(Settings.APP_LISTENER);
    try {
      return DeclaredSchema.of(Class.forName(listener, false, config.classLoader()));
    } catch (ReflectiveOperationException | LinkageError | RuntimeException failure) {
      throw new IOException(
          failure instanceof IllegalArgumentException unfit
              ? unfit.getMessage()
              : "Cannot ask %s for its records (%s). Build the game, and check sgs.app.listener and sgs.app.classpath."
                  .formatted(listener, failure.getCause() == null ? failure : failure.getCause()),
          failure);
    }
  }
}
