package io.sgs.client.simple;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;

/**
 * Which server a session tries next. It goes round the one that it was on, the others that it was
 * told of, and the one that the program named. That one comes early, since it may be a balancer and
 * the only one in reach. Loop only.
 */
final class Itinerary {
  private final Endpoint named;
  private Endpoint current;
  private Endpoint lastLinked;
  private List<Endpoint> others = List.of();
  private Iterator<Endpoint> round = Collections.emptyIterator();

  Itinerary(Endpoint named) {
    this.named = named;
    this.current = named;
    this.lastLinked = named;
  }

  Endpoint current() {
    return current;
  }

  void goTo(Endpoint server) {
    current = server;
  }

  void goToNamed() {
    current = named;
  }

  /** The current server has taken the session. */
  void linked() {
    lastLinked = current;
    round = Collections.emptyIterator();
  }

  void setOthers(List<Endpoint> told) {
    others = told;
  }

  /** Starts a new round, in which the current server comes last. */
  void avoidCurrent() {
    List<Endpoint> stops = stops();
    stops.remove(current);
    stops.add(current);
    round = stops.iterator();
  }

  void advance() {
    if (!round.hasNext()) {
      round = stops().iterator();
    }
    current = round.next();
  }

  private List<Endpoint> stops() {
    var stops = new ArrayList<>(others);
    stops.add(Math.min(1, stops.size()), named);
    stops.add(0, lastLinked);
    return new ArrayList<>(new LinkedHashSet<>(stops));
  }
}
