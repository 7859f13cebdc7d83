package io.sgs.simulation.check;

import static java.util.Objects.requireNonNull;

import io.sgs.simulation.history.Attempt;
import io.sgs.simulation.history.Entry;
import io.sgs.simulation.history.Op;
import io.sgs.simulation.history.View;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/**
 * Whenever a client's mirrors change, they show the maps that it was subscribed to as some durable
 * commit left them: all of each, or while a snapshot is under way, a part. They never go back, and
 * in the end they equal the server's.
 */
final class MirrorRule implements Rule {
  private record Name(String kind, String id) {}

  private static final class Watcher {
    final Set<Name> subscriptions = new HashSet<>();

    /** Its mirrors after each commit, from the earliest that it may still be showing. */
    final ArrayDeque<Map<String, View>> states = new ArrayDeque<>(List.of(Map.of()));

    Map<String, View> shown = Map.of();
  }

  private final Peers peers;
  private final Map<Name, Map<String, String>> maps = new HashMap<>();
  private final Map<Integer, Watcher> watchers = new TreeMap<>();
  private boolean changed;

  MirrorRule(Peers peers) {
    this.peers = peers;
  }

  @Override
  public void replay(Attempt attempt, Op op) {
    if (op instanceof Op.Put put) {
      Map<String, String> map =
          maps.computeIfAbsent(new Name(put.kind(), put.map()), first -> new HashMap<>());
      String serial = map.get(put.key());
      Breach.unless(
          Objects.equals(serial, put.previous()),
          "Not serializable: %s, where commit order gives %s.",
          put,
          serial);
      map.compute(put.key(), (key, old) -> put.text());
    } else if (op instanceof Op.DeleteMap delete) {
      var name = new Name(delete.kind(), delete.map());
      maps.remove(name);
      watchers.values().forEach(watcher -> watcher.subscriptions.remove(name));
    } else if (op instanceof Op.Subscribe change) {
      Set<Name> subscriptions = watcher(change.connection()).subscriptions;
      var name = new Name(change.kind(), change.map());
      if (change.subscribed()) {
        subscriptions.add(name);
      } else {
        subscriptions.remove(name);
      }
    } else {
      return;
    }
    changed = true;
  }

  @Override
  public void end(Attempt attempt) {
    if (changed) {
      changed = false;
      watchers.forEach(
          (connection, watcher) -> {
            if (peers.get(connection).isConnected()) {
              watcher.states.add(stateOf(watcher));
            }
          });
    }
  }

  @Override
  public void see(Entry entry) {
    if (entry instanceof Entry.Mirrored mirrored) {
      Watcher watcher = watcher(mirrored.connection());
      Map<String, View> latest = watcher.states.getLast();
      watcher.shown = mirrored.views();
      while (!watcher.states.isEmpty() && !fits(watcher.shown, watcher.states.getFirst())) {
        watcher.states.removeFirst();
      }
      Breach.unless(
          !watcher.states.isEmpty(),
          "%s mirrors %s, which no commit left. The latest left %s.",
          peers.get(mirrored.connection()),
          watcher.shown,
          latest);
    } else if (entry instanceof Entry.Settled) {
      for (Peer peer : peers.where(each -> each.open && each.isConnected())) {
        Watcher watcher = watcher(peer.connection);
        Breach.unless(
            watcher.shown.equals(watcher.states.getLast()),
            "No progress: %s mirrors %s, and the server has %s.",
            peer,
            watcher.shown,
            watcher.states.getLast());
      }
    }
  }

  private static boolean fits(Map<String, View> shown, Map<String, View> state) {
    return shown.keySet().equals(state.keySet())
        && state.entrySet().stream()
            .allMatch(kind -> fits(requireNonNull(shown.get(kind.getKey())), kind.getValue()));
  }

  private static boolean fits(View shown, View whole) {
    return shown.ready()
        ? shown.equals(whole)
        : shown.maps().equals(whole.maps())
            && whole.entries().entrySet().containsAll(shown.entries().entrySet());
  }

  private Map<String, View> stateOf(Watcher watcher) {
    var state = new TreeMap<String, View>();
    for (Name name : watcher.subscriptions) {
      View view =
          state.computeIfAbsent(
              name.kind, first -> new View(new ArrayList<>(), true, new TreeMap<>()));
      view.maps().add(name.id);
      Collections.sort(view.maps());
      view.entries().putAll(maps.getOrDefault(name, Map.of()));
    }
    return state;
  }

  private Watcher watcher(int connection) {
    return watchers.computeIfAbsent(connection, first -> new Watcher());
  }
}
