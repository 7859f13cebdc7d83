package io.sgs.records;

import static java.util.Objects.requireNonNull;

import io.sgs.app.ClientSession;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A family of mirrored maps, such as all zones or all inventories. It is a constant, and holds no
 * state. {@link #switchTo} and {@link #subscriptions} need a transaction.
 *
 * <p>A client has one mirror for each kind, which shows the maps of that kind that its session is
 * subscribed to.
 *
 * @param <V> the record that the maps hold
 */
public final class MapKind<V extends Record & Serializable> {
  private static final Pattern NAME = Pattern.compile("[A-Za-z]\\w{0,63}");

  private final String name;
  private final Class<V> type;

  private MapKind(String name, Class<V> type) {
    this.name = name;
    this.type = type;
  }

  /**
   * Names a kind. The name is part of what is stored, so keep it.
   *
   * @param name an ASCII letter, then up to 63 letters, digits and underscores
   * @throws IllegalArgumentException if the name is not of that form
   */
  public static <V extends Record & Serializable> MapKind<V> of(String name, Class<V> type) {
    if (!NAME.matcher(name).matches()) {
      throw new IllegalArgumentException(
          "'%s' cannot name a kind of map. Use an ASCII letter, then up to 63 letters, digits and underscores."
              .formatted(name));
    }
    return new MapKind<>(name, requireNonNull(type, "type"));
  }

  /** What clients know its mirror by. */
  public String name() {
    return name;
  }

  /**
   * The map with this id. One that has never been used is empty.
   *
   * @throws IllegalArgumentException if the id has over 1,000 characters
   */
  public MirroredMap<V> map(String id) {
    return new MirroredMap<>(this, id);
  }

  /**
   * Subscribes a session to these maps, and to no others of this kind. Its client sees one step,
   * and is not sent again a map that it already has.
   *
   * @throws IllegalStateException as {@link MirroredMap#subscribe} does
   */
  public void switchTo(ClientSession session, String... ids) {
    List<MirroredMap<V>> wanted = Arrays.stream(ids).map(this::map).toList();
    Set<String> kept = new HashSet<>(Arrays.asList(ids));
    for (String id : subscriptions(session)) {
      if (!kept.contains(id)) {
        map(id).unsubscribe(session);
      }
    }
    wanted.forEach(map -> map.subscribe(session));
  }

  /** The ids of the maps of this kind that a session is subscribed to, sorted. */
  public List<String> subscriptions(ClientSession session) {
    return Subscriptions.idsOf(session, name);
  }

  /** The record that its maps hold. */
  public Class<V> type() {
    return type;
  }

  RecordShape shape() {
    return RecordShape.of(type);
  }
}
