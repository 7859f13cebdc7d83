package io.sgs.engine.admin;

import static java.util.Objects.requireNonNull;

import com.google.common.net.InetAddresses;
import com.google.common.primitives.Longs;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.sgs.app.ManagedReference;
import io.sgs.engine.session.Home;
import io.sgs.engine.session.ResumeRecord;
import io.sgs.engine.session.SessionLayout;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Store;
import io.sgs.engine.store.Version;
import io.sgs.engine.web.HttpException;
import io.sgs.engine.world.StoredWorld;
import io.sgs.engine.world.WorldDump;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Answers from the store that are quick enough to wait for. Thread-safe. */
final class Listings {
  /**
   * Rows in the order of their names.
   *
   * @param next the name that the next page starts from, if there is one. A search that ran out of
   *     time has one, however few rows it found.
   */
  record Page(List<?> rows, @Nullable String next) {}

  /**
   * Which names to list.
   *
   * @param from the first name to look at
   * @param find text that a name must contain, in either case
   */
  record Query(String from, String find) {}

  /**
   * One session.
   *
   * @param dropped whether it has lost its link, and waits for its client to resume
   */
  record Player(
      String name,
      long session,
      @Nullable String address,
      @Nullable Integer node,
      boolean dropped) {}

  record Binding(String name, String shownAs, long id, String className) {}

  /**
   * One channel.
   *
   * @param exact false if there was no time to count all its members
   */
  record Channel(String name, String shownAs, long id, long members, boolean exact) {}

  private static final int PAGE_ROWS = 100;
  private static final Duration SCAN_LIMIT = Duration.ofSeconds(1);

  private final Store store;
  private final StoredWorld world;
  final DisplayNames plain;

  Listings(Store store) {
    this.store = store;
    world = new StoredWorld(store);
    plain = new DisplayNames(world, this::skimObject);
  }

  static long idIn(Version name) {
    return Longs.fromByteArray(requireNonNull(name.bytes()));
  }

  Page players(Query query) throws InterruptedException {
    var names = new ArrayList<Version>();
    String next = search(Space.ONLINE, query, UnaryOperator.identity(), names);
    var rows = new ArrayList<Player>();
    for (Version name : names) {
      long id = idIn(name);
      byte[] session = bytesOf(id);
      if (session != null) {
        InetSocketAddress address = SessionLayout.remoteAddress(id, session);
        String host = address == null ? null : InetAddresses.toAddrString(address.getAddress());
        boolean dropped = SessionLayout.isResumable(session) && isDropped(id);
        rows.add(new Player(name.key().name(), id, host, nodeOf(session), dropped));
      }
    }
    return new Page(rows, next);
  }

  private boolean isDropped(long sessionId) {
    byte[] resume = skim(Space.RESUME, sessionId).bytes();
    return resume != null && ResumeRecord.decode(resume).isDropped();
  }

  private @Nullable Integer nodeOf(byte[] session) {
    int node = SessionLayout.node(session);
    return node == Home.LONE_NODE ? null : node;
  }

  Page channels(Query query) throws InterruptedException {
    var names = new ArrayList<Version>();
    String next = search(Space.CHANNEL_NAME, query, plain::ofChannel, names);
    var scan = new PacedScan(store, SCAN_LIMIT);
    var rows = new ArrayList<Channel>();
    for (Version stored : names) {
      long id = idIn(stored);
      long before = scan.visited();
      boolean exact = scan.forEach(KeyRange.under(Space.MEMBER, id), member -> {});
      String name = stored.key().name();
      rows.add(new Channel(name, plain.ofChannel(name), id, scan.visited() - before, exact));
    }
    return new Page(rows, next);
  }

  Page bindings(Query query) throws InterruptedException {
    var names = new ArrayList<Version>();
    String next = search(Space.BINDING, query, plain::ofBinding, names);
    var rows = new ArrayList<Binding>();
    for (Version stored : names) {
      String name = stored.key().name();
      rows.add(new Binding(name, plain.ofBinding(name), idIn(stored), classOf(idIn(stored))));
    }
    return new Page(rows, next);
  }

  /** Adds up to a page of matches to {@code found}, and returns the name to go on from, if any. */
  private @Nullable String search(
      Space space, Query query, UnaryOperator<String> shownAs, List<Version> found)
      throws InterruptedException {
    // Lower case would not do: a sigma's depends on its place in the word.
    String wanted = query.find().toUpperCase(Locale.ROOT);
    Key rest =
        new PacedScan(store, SCAN_LIMIT)
            .offer(
                new KeyRange(Key.named(space, query.from()), Key.of(space, 1)),
                stored -> {
                  if (!wanted.isEmpty()
                      && !shownAs
                          .apply(stored.key().name())
                          .toUpperCase(Locale.ROOT)
                          .contains(wanted)) {
                    return true;
                  }
                  return found.size() < PAGE_ROWS && found.add(stored);
                });
    return rest == null ? null : rest.name();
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
    return skim(Space.OBJECT, id);
  }

  private Version skim(Space space, long id) {
    List<Version> found = store.skim(KeyRange.under(space, id), 1);
    return found.isEmpty() ? new Version(Key.of(space, id), null) : found.get(0);
  }

  long boundTo(String name) {
    Version binding = store.read(Key.named(Space.BINDING, name));
    if (!binding.isPresent()) {
      throw new HttpException(HttpResponseStatus.NOT_FOUND, "No object is bound to that name.");
    }
    return idIn(binding);
  }

  /** An object's line of a dump. */
  byte[] object(long id) throws IOException {
    var line = new ByteArrayOutputStream();
    if (!new WorldDump(world).writeObject(id, line)) {
      throw new HttpException(HttpResponseStatus.NOT_FOUND, "There is no object " + id + ".");
    }
    return line.toByteArray();
  }
}
