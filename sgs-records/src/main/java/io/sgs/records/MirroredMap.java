package io.sgs.records;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.sgs.app.ClientSession;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A stored map of any size, which its subscribers' clients mirror. Use it inside transactions. Once
 * it exists, writers of different keys do not conflict.
 *
 * <p>This is only a handle. Keep the map's id, and ask its {@link MapKind} again. Keys have up to
 * 1,000 characters. Values are immutable: to change one, put another.
 *
 * @param <V> the record that it holds
 */
public final class MirroredMap<V extends Record & Serializable> {
  /** As long as a player's name may be. Escaped, an id and a key leave room for a value. */
  private static final int MAX_NAME_LENGTH = 1000;

  private static final int MAX_VALUE_BYTES = 48 * 1024;

  private final MapKind<V> kind;
  private final String id;

  MirroredMap(MapKind<V> kind, String id) {
    this.kind = kind;
    this.id = checked("id", id);
  }

  /** Which of its kind it is. */
  public String id() {
    return id;
  }

  /** Returns a key's value, or null. */
  public @Nullable V get(String key) {
    requireNonNull(key, "key");
    StoredMap map = stored();
    StoredEntry entry = map == null || key.length() > MAX_NAME_LENGTH ? null : map.find(key);
    return entry == null ? null : kind.type().cast(entry.value);
  }

  /**
   * Stores a copy of a value, and returns the one before, or null. An equal value changes nothing.
   *
   * @throws IllegalArgumentException if the key is too long, or if the value cannot be sent or is
   *     over 48 KiB as JSON
   */
  public @Nullable V put(String key, V value) {
    checked("key", key);
    JsonNode json = kind.shape().toJson(requireNonNull(value, "value"), true);
    byte[] encoded = encode(json);
    // The copy has no mutable list by which the stored value could part from the mirrored one.
    Object copy = kind.shape().fromJson(json, true);
    StoredMap map = StoredMap.findOrCreate(kind.name(), id);
    StoredEntry entry = map.find(key);
    V previous = entry == null ? null : kind.type().cast(entry.value);
    if (entry == null) {
      map.add(key, copy);
    } else if (json.equals(jsonOrNull(entry.value))) {
      return previous;
    } else {
      entry.value = copy;
    }
    Outgoing.current().changed(map, key, encoded);
    return previous;
  }

  /** A record may define its own equals, so what clients would see is what is compared. */
  private @Nullable JsonNode jsonOrNull(Object stored) {
    try {
      return kind.shape().toJson(stored, false);
    } catch (Mismatch inNeedOfThisChange) {
      return null;
    }
  }

  /** Removes a key, and returns its value, or null. */
  public @Nullable V remove(String key) {
    V previous = get(key);
    if (previous != null) {
      StoredMap map = requireNonNull(stored());
      map.remove(key);
      Outgoing.current().changed(map, key, null);
    }
    return previous;
  }

  /** A copy of a small map, in key order. Reading it all conflicts with every writer. */
  public Map<String, V> entries() {
    return entries(null, Integer.MAX_VALUE);
  }

  /**
   * A copy of up to {@code limit} entries, in the UTF-8 order of their keys.
   *
   * @param after the last key of the page before, or null for the first page
   */
  public Map<String, V> entries(@Nullable String after, int limit) {
    var page = new LinkedHashMap<String, V>();
    StoredMap map = stored();
    String key = after;
    while (map != null && page.size() < limit && (key = map.keyAfter(key)) != null) {
      page.put(key, kind.type().cast(requireNonNull(map.find(key)).value));
    }
    return Collections.unmodifiableMap(page);
  }

  /**
   * Has a session's client mirror this map, until it is unsubscribed or the session ends. It does
   * nothing if the session is subscribed already, or disconnected.
   *
   * @throws IllegalStateException if the session is subscribed to 1,000 maps, of all kinds together
   */
  public void subscribe(ClientSession session) {
    if (session.isConnected()) {
      Subscriptions.add(session, StoredMap.findOrCreate(kind.name(), id));
    }
  }

  /** Takes this map's entries out of a session's mirror. Nothing more of it is sent there. */
  public void unsubscribe(ClientSession session) {
    Subscriptions.remove(session, kind.name(), id);
  }

  /** Sends an event to the subscribers, behind the changes so far, as {@link Events} does. */
  public void send(Record event) {
    ByteBuffer message = Wire.event(event);
    StoredMap map = stored();
    if (map != null) {
      Outgoing.current().flush();
      map.channel().send(message);
    }
  }

  /**
   * Unsubscribes everyone, and empties the map at once, whatever its size. A map that has been
   * written or subscribed to takes up storage until this is called.
   */
  public void delete() {
    StoredMap map = stored();
    if (map != null) {
      var subscribers = new ArrayList<ClientSession>();
      map.channel().getSessions().forEachRemaining(subscribers::add);
      subscribers.forEach(this::unsubscribe);
      Outgoing.current().forget(map);
      map.delete();
    }
  }

  private @Nullable StoredMap stored() {
    return StoredMap.find(kind.name(), id);
  }

  static byte[] encode(JsonNode value) {
    byte[] encoded = Wire.encode(value);
    if (encoded.length > MAX_VALUE_BYTES) {
      throw new IllegalArgumentException(
          "An entry takes %d bytes as JSON, over the limit of %d. Split it over several keys."
              .formatted(encoded.length, MAX_VALUE_BYTES));
    }
    return encoded;
  }

  private static String checked(String what, String text) {
    if (requireNonNull(text, what).length() > MAX_NAME_LENGTH) {
      throw new IllegalArgumentException(
          "A map's %s of %d characters is over the limit of %d. Use a shorter one."
              .formatted(what, text.length(), MAX_NAME_LENGTH));
    }
    return text;
  }
}
