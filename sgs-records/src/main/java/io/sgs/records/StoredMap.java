package io.sgs.records;

import static java.util.Objects.requireNonNull;

import io.sgs.app.AppContext;
import io.sgs.app.Channel;
import io.sgs.app.DataManager;
import io.sgs.app.Delivery;
import io.sgs.app.ManagedObject;
import io.sgs.app.ManagedReference;
import java.io.Serializable;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/*
 * A map that exists. Stored, and never changed after its first transaction.
 *
 *   sgs.records/map/KIND/ID    this object
 *   sgs.records/entry/N/:KEY   each entry, where N is this object's id
 *   sgs.records/entry/N/;      this object again, as a fence
 *
 * A binding for each key means that no two keys share an object, so their writers cannot conflict,
 * and a change costs the same at any size. The fence ends a walk before it reads, and so conflicts
 * with, whatever is bound next. N lets a map be deleted and made again while its old entries are
 * still being reclaimed. The engine's MirroredEntries also reads these names.
 */
final class StoredMap implements ManagedObject, Serializable {
  private static final long serialVersionUID = 1;
  private static final String MAPS = Wire.PREFIX + "map/";

  final String kind;
  final String id;
  private String folder = "";
  private @Nullable ManagedReference<Channel> channel;

  private StoredMap(String kind, String id) {
    this.kind = kind;
    this.id = id;
  }

  static @Nullable StoredMap find(String kind, String id) {
    return Bindings.find(nameOf(kind, id), StoredMap.class);
  }

  static StoredMap findOrCreate(String kind, String id) {
    StoredMap map = find(kind, id);
    if (map == null) {
      DataManager data = AppContext.getDataManager();
      map = new StoredMap(kind, id);
      BigInteger number = data.getObjectId(map);
      map.folder = Wire.PREFIX + "entry/" + number + "/";
      map.channel =
          data.createReference(
              AppContext.getChannelManager()
                  .createChannel(
                      Wire.PREFIX + "map/" + number, new DeafListener(), Delivery.RELIABLE));
      data.setBinding(nameOf(kind, id), map);
      data.setBinding(map.fence(), map);
    }
    return map;
  }

  private static String nameOf(String kind, String id) {
    return MAPS + kind + "/" + id;
  }

  /** The next kind that has a map. Null stands for before the first kind, and after the last. */
  static @Nullable String kindAfter(@Nullable String kind) {
    // The digit 0 sorts right after the slash, so this passes over all the maps of a kind.
    String name = Bindings.next(MAPS, kind == null ? MAPS : MAPS + kind + "0");
    return name == null ? null : name.substring(MAPS.length(), name.indexOf('/', MAPS.length()));
  }

  /** Its members are the subscribers. */
  Channel channel() {
    return requireNonNull(channel).get();
  }

  @Nullable StoredEntry find(String key) {
    return Bindings.find(entries() + key, StoredEntry.class);
  }

  void add(String key, Object value) {
    AppContext.getDataManager().setBinding(entries() + key, new StoredEntry(value));
  }

  void remove(String key) {
    Bindings.remove(entries() + key);
  }

  /** Null stands for before the first key, and after the last. */
  @Nullable String keyAfter(@Nullable String key) {
    String entries = entries();
    String name = Bindings.next(entries, key == null ? folder : entries + key);
    return name == null ? null : name.substring(entries.length());
  }

  void delete() {
    DataManager data = AppContext.getDataManager();
    data.removeObject(channel());
    data.removeBinding(fence());
    Bindings.remove(nameOf(kind, id));
    new Reclaim(folder).run();
  }

  private String entries() {
    return folder + ":";
  }

  private String fence() {
    return folder + ";";
  }
}
