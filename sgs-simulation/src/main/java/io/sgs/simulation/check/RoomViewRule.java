package io.sgs.simulation.check;

import io.sgs.simulation.history.Entry;
import io.sgs.simulation.history.RoomOp;
import io.sgs.simulation.history.RoomTick;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A client decodes exactly its seat's view, and so nothing that is hidden from it. From each
 * welcome on, it hears its seat's events once and in order.
 */
final class RoomViewRule implements Rule {
  private record Place(long run, long tick, String player) {}

  private record Owed(long room, RoomOp.Show show) {}

  /** What one client has had since its last welcome. */
  private static final class Visit {
    final Entry.Welcomed welcome;
    long run;

    /** No event is owed for this tick or an earlier one. */
    long heardThrough;

    Visit(Entry.Welcomed welcome) {
      this.welcome = welcome;
    }
  }

  private final Peers peers;
  private final RewindRule rewinds;
  private final Map<Place, Owed> owed = new HashMap<>();
  private final Map<Integer, Visit> visits = new HashMap<>();

  RoomViewRule(Peers peers, RewindRule rewinds) {
    this.peers = peers;
    this.rewinds = rewinds;
  }

  @Override
  public void see(Entry entry) {
    if (entry instanceof Entry.Ticked ticked) {
      RoomTick tick = ticked.tick();
      for (RoomOp op : tick.ops()) {
        if (op instanceof RoomOp.Show show) {
          owed.put(
              new Place(tick.run(), tick.number(), show.player()), new Owed(tick.room(), show));
        }
      }
    } else if (entry instanceof Entry.Welcomed welcome) {
      visits.put(welcome.connection(), new Visit(welcome));
    } else if (entry instanceof Entry.Decoded decoded) {
      Visit visit = visitOf(decoded.connection(), decoded.run(), decoded.tick());
      compare(decoded, owedTo(visit, decoded.tick()).view());
      // A tick's events leave before its state, and are never late.
      expectNoEvents(visit, decoded.tick());
    } else if (entry instanceof Entry.Heard heard) {
      Visit visit = visitOf(heard.connection(), heard.run(), heard.tick());
      expectNoEvents(visit, heard.tick() - 1);
      List<Long> events = owedTo(visit, heard.tick()).events();
      Breach.unless(
          ++visit.heardThrough == heard.tick() && events.equals(heard.events()),
          "A client heard events twice or out of turn, or others than %s.",
          events);
    }
  }

  /** The first packet after a welcome shows which run sent it. */
  private Visit visitOf(int connection, long run, long tick) {
    Visit visit = Objects.requireNonNull(visits.get(connection));
    if (visit.run == 0) {
      visit.run = run;
      visit.heardThrough = tick - 1;
      owedTo(visit, tick);
      rewinds.told(run, visit.welcome.rewinds());
    }
    Breach.unless(visit.run == run, "Client %d got another run with no welcome.", connection);
    return visit;
  }

  private RoomOp.Show owedTo(Visit visit, long tick) {
    String player = peers.get(visit.welcome.connection()).player;
    Owed found = owed.get(new Place(visit.run, tick, player));
    if (found == null || found.room != visit.welcome.room()) {
      throw new Breach("In tick %d of run %d, %s had no seat there.", tick, visit.run, player);
    }
    return found.show;
  }

  private void expectNoEvents(Visit visit, long throughTick) {
    while (visit.heardThrough < throughTick) {
      List<Long> events = owedTo(visit, ++visit.heardThrough).events();
      Breach.unless(events.isEmpty(), "A client missed the events %s.", events);
    }
  }

  private static void compare(Entry.Decoded decoded, Map<Integer, String> view) {
    decoded.shown().forEach((id, shown) -> compare(id, shown, view.get(id)));
    if (decoded.complete() && decoded.shown().size() < view.size()) {
      new TreeSet<>(view.keySet())
          .forEach(id -> compare(id, decoded.shown().get(id), view.get(id)));
    }
  }

  private static void compare(int id, @Nullable String shown, @Nullable String owed) {
    Breach.unless(
        Objects.equals(shown, owed),
        "A client has entity %d as [%s], and its view has [%s].",
        id,
        shown,
        owed);
  }
}
