package io.sgs.launcher;

import io.sgs.engine.config.Config;
import io.sgs.engine.config.Settings;
import io.sgs.records.RecordGame;
import io.sgs.rooms.Rooms;
import io.sgs.wire.schema.Schema;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks a game's classes for their API. An exception's message says why there is none. */
public final class GameTypes {
  /** How every file of declarations begins. */
  public static final String HEADER = "// Written by \"sgs types\"";

  private GameTypes() {}

  /** The whole API: the game's records, if it has any, and the rooms in {@code sgs.app.rooms}. */
  public static Schema schemaOf(Config config) throws IOException {
    List<String> rooms = config.get(Settings.APP_ROOMS);
    String records = recordsOf(config);
    if (records == null && rooms.isEmpty()) {
      throw new IOException(
          config.get(Settings.APP_LISTENER)
              + " does not extend RecordGame, so it declares no records, and sgs.app.rooms lists no rooms.");
    }
    return (records == null ? Schema.RAW : Schema.parse(records))
        .withRooms(roomsOf(rooms, config.classLoader()));
  }

  private static String roomsOf(List<String> names, ClassLoader loader) throws IOException {
    try {
      var classes = new ArrayList<Class<?>>();
      for (String name : names) {
        classes.add(Class.forName(name, false, loader));
      }
      return Rooms.apiSchema(classes);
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
   * Returns a schema in JSON that has no rooms, or null unless the listener is a {@link
   * RecordGame}.
   */
  public static @Nullable String recordsOf(Config config) throws IOException {
    String listener = config.get(Settings.APP_LISTENER);
    try {
      Class<?> type = Class.forName(listener, false, config.classLoader());
      if (!RecordGame.class.isAssignableFrom(type)) {
        return null;
      }
      Constructor<? extends RecordGame> constructor =
          type.asSubclass(RecordGame.class).getConstructor();
      constructor.setAccessible(true);
      return constructor.newInstance().apiSchema();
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
