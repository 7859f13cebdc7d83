package io.sgs.engine.admin;

import static java.util.Objects.requireNonNullElse;

import io.sgs.engine.serial.Decoded;
import io.sgs.engine.session.ChannelLayout;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Version;
import io.sgs.engine.txn.StoredRecord;
import io.sgs.engine.world.ParsedRecord;
import io.sgs.engine.world.StoredWorld;
import java.io.IOException;
import java.util.function.LongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Puts stored names in a game's own terms. The records layer names things by object ids, which mean
 * nothing to an operator. Its names are stored, and so never change their shapes, and those shapes
 * are all that this class knows of it. Thread-safe.
 */
final class DisplayNames {
  private static final Pattern ENTRY = shape("entry/(\\d{1,18})/(?::(.*)|;)");
  private static final Pattern MAP = shape("map/([A-Za-z]\\w*)/(.*)");
  private static final Pattern SUBSCRIPTIONS = shape("session/(\\d{1,18})");
  private static final Pattern MAP_CHANNEL = shape("map/(\\d{1,18})");
  private static final Pattern EVENT_CHANNEL = shape("events/(.*)");

  private final StoredWorld world;
  private final LongFunction<Version> objects;

  DisplayNames(StoredWorld world, LongFunction<Version> objects) {
    this.world = world;
    this.objects = objects;
  }

  private static Pattern shape(String rest) {
    return Pattern.compile("sgs\\.records/" + rest, Pattern.DOTALL);
  }

  /** Describes a binding. A name that the game has bound itself is returned as it is. */
  String ofBinding(String name) {
    Matcher entry = ENTRY.matcher(name);
    if (entry.matches()) {
      String key = entry.group(2);
      return map(entry.group(1)) + (key == null ? ", end of keys" : ", key '" + key + "'");
    }
    Matcher map = MAP.matcher(name);
    if (map.matches()) {
      return map(map.group(1), map.group(2));
    }
    Matcher session = SUBSCRIPTIONS.matcher(name);
    return session.matches()
        ? "subscriptions of "
            + requireNonNullElse(ofObject(Long.parseLong(session.group(1))), "an ended session")
        : name;
  }

  /** Describes a channel. The name of one of the game's own channels is returned as it is. */
  String ofChannel(String name) {
    Matcher map = MAP_CHANNEL.matcher(name);
    if (map.matches()) {
      return "subscribers of " + map(map.group(1));
    }
    Matcher events = EVENT_CHANNEL.matcher(name);
    return events.matches() ? "events '" + events.group(1) + "'" : name;
  }

  /** Names a session or a channel. Returns null for any other object. */
  @Nullable String ofObject(long id) {
    Version object = objects.apply(id);
    byte[] bytes = object.bytes();
    if (bytes == null || bytes.length == 0) {
      return null;
    }
    if (bytes[0] == StoredRecord.CHANNEL_TAG) {
      return channel(ChannelLayout.name(bytes));
    }
    ParsedRecord session = bytes[0] == StoredRecord.SESSION_TAG ? parse(object) : null;
    return session == null ? null : "session '" + session.owner() + "'";
  }

  /** Names a record that is not an object. */
  String ofRecord(Key key) {
    if (key.space() == Space.BINDING && !ofBinding(key.name()).equals(key.name())) {
      return "binding of " + ofBinding(key.name());
    }
    if (key.space() == Space.CHANNEL_NAME) {
      return "name of " + channel(key.name());
    }
    String channel = key.space() == Space.MEMBER ? ofObject(key.number()) : null;
    return channel == null ? ParsedRecord.label(key) : "a member of " + channel;
  }

  private String channel(String name) {
    String plain = ofChannel(name);
    return plain.equals(name) ? "channel '" + name + "'" : plain;
  }

  private String map(String objectId) {
    Version object = objects.apply(Long.parseLong(objectId));
    ParsedRecord entry = object.isPresent() ? parse(object) : null;
    Decoded map = entry == null ? null : entry.serialized();
    String kind = map == null ? null : map.text("kind");
    String id = map == null ? null : map.text("id");
    return kind == null || id == null ? "deleted map " + objectId : map(kind, id);
  }

  private static String map(String kind, String id) {
    return "map " + kind + " '" + id + "'";
  }

  private @Nullable ParsedRecord parse(Version object) {
    try {
      return world.parse(object);
    } catch (IOException damaged) {
      return null;
    }
  }
}
