package io.sgs.engine.admin;

import static java.util.Objects.requireNonNull;

import com.google.common.net.InetAddresses;
import com.google.common.primitives.Longs;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.sgs.app.ManagedReference;
import io.sgs.engine.inspect.StoredWorld;
import io.sgs.engine.inspect.WorldDump;
import io.sgs.engine.session.SessionLayout;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.SharedStore;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Store;
import io.sgs.engine.store.Version;
import io.sgs.engine.web.Refusal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Answers from the store that are quick enough to wait for. Thread-safe. */
final class Listings {
  /**
   * Rows in the order of their names.
   *
   * @param next the name that the next page starts from, if there is one
   */
  record Page(List<?> rows, @Nullable String next) {}

  record Player(String name, long session, @Nullable String address, @Nullable Integer node) {}

  /**
   * One channel.
   *
   * @param exact false if there was no time to count all its members
   */
  record Channel(String name, long id, long members, boolean exact) {}

  private static final int PAGE_ROWS = 100;
  private static final Duration SCAN_LIMIT = Duration.ofSeconds(1);

  private final Store store;
  private final StoredWorld world;

  Listings(Store store) {
    this.store = store;
    world = new StoredWorld(store);
  }

  static long idIn(Version name) {
    return Longs.fromByteArray(requireNonNull(name.bytes()));
  }

  Page players(String from) {
    List<Version> names = names(Space.ONLINE, from);
    var rows = new ArrayList<Player>();
    for (Version name : names) {
      long id = idIn(name);
      byte[] session = bytesOf(id);
      if (session != null) {
        InetSocketAddress address = SessionLayout.remoteAddress(id, session);
        String host = address == null ? null : InetAddresses.toAddrString(address.getAddress());
        rows.add(new Player(name.key().name(), id, host, nodeOf(session)));
      }
    }
    return new Page(rows, nameAfter(names));
  }

  private @Nullable Integer nodeOf(byte[] session) {
    return store instanceof SharedStore ? SessionLayout.node(session) : null;
  }

  Page channels(String from) throws InterruptedException {
    List<Version> names = names(Space.CHANNEL_NAME, from);
    var scan = new PacedScan(store, SCAN_LIMIT);
    var rows = new ArrayList<Channel>();
    for (Version name : names) {
      long before = scan.visited();
      boolean exact = scan.forEach(KeyRange.under(Space.MEMBER, idIn(name)), member -> {});
      rows.add(new Channel(name.key().name(), idIn(name), scan.visited() - before, exact));
    }
    return new Page(rows, nameAfter(names));
  }

  private List<Version> names(Space space, String from) {
    return store.skim(new KeyRange(Key.named(space, from), Key.of(space, 1)), PAGE_ROWS);
  }

  private @Nullable String nameAfter(List<Version> page) {
    if (page.isEmpty()) {
      return null;
    }
    Key last = page.get(page.size() - 1).key();
    List<Version> next = store.skim(KeyRange.under(last.space(), 0).after(last), 1);
    return next.isEmpty() ? null : next.get(0).key().name();
  }

  /** A name for each of these objects, as far as a short search finds one. */
  Map<Long, String> namesOf(Set<Long> ids) throws InterruptedException {
    return namesOf(ids, new PacedScan(store, SCAN_LIMIT));
  }

  static Map<Long, String> namesOf(Set<Long> ids, PacedScan scan) throws InterruptedException {
    var names = new HashMap<Long, String>();
    if (!ids.isEmpty()) {
      scan.forEach(
          KeyRange.all(Space.BINDING),
          binding -> {
            if (ids.contains(idIn(binding))) {
              names.putIfAbsent(idIn(binding), binding.key().name());
            }
          });
    }
    return names;
  }

  String classOf(long id) {
    byte[] bytes = bytesOf(id);
    return bytes == null ? "(removed)" : world.className(bytes);
  }

  /** The class of the task in a box, which for a managed task holds only a reference. */
  String classOfTask(long boxId) {
    Version box = skimObject(boxId);
    byte[] bytes = box.bytes();
    if (bytes == null) {
      return "(cancelled)";
    }
    String name = world.className(bytes);
    try {
      return name.equals(ManagedReference.class.getName())
          ? classOf(requireNonNull(world.parse(box).serialized()).references().get(0))
          : name;
    } catch (IOException damaged) {
      return "(damaged)";
    }
  }

  String className(byte[] object) {
    return world.className(object);
  }

  private byte @Nullable [] bytesOf(long id) {
    return skimObject(id).bytes();
  }

  private Version skimObject(long id) {
    List<Version> found = store.skim(KeyRange.under(Space.OBJECT, id), 1);
    return found.isEmpty() ? new Version(Key.of(Space.OBJECT, id), null) : found.get(0);
  }

  long boundTo(String name) {
    Version binding = store.read(Key.named(Space.BINDING, name));
    if (!binding.isPresent()) {
      throw new Refusal(HttpResponseStatus.NOT_FOUND, "No object is bound to that name.");
    }
    return idIn(binding);
  }

  /** An object's line of a dump. */
  byte[] object(long id) throws IOException {
    var line = new ByteArrayOutputStream();
    if (!new WorldDump(world).writeObject(id, line)) {
      throw new Refusal(HttpResponseStatus.NOT_FOUND, "There is no object " + id + ".");
    }
    return line.toByteArray();
  }
}
