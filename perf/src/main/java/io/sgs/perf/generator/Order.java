package io.sgs.perf.generator;

import java.util.List;

/**
 * An instruction to a generator. It is carried out in slices; {@link Count#BUSY} is 0 once it is.
 *
 * @param clients the total to grow to, across all generators
 * @param rampNanos how long growing should take; 0 for as fast as the server accepts
 * @param ports those of the nodes that run now
 */
public record Order(Kind kind, int clients, long rampNanos, List<Integer> ports) {
  /** What to do. */
  public enum Kind {
    /** Log in more clients, with a bounded number of logins under way. */
    GROW,
    /** Log in more clients, all due at once. */
    STORM,
    /** Start the load, on clients that log in later too. */
    START,
    /** Send no more, and count what the server still owes. */
    STOP,
    /** Let clients cut their links, if their script does that. */
    DISTURB,
    /** Make new connections to other ports, as a balancer would. */
    AIM,
    /** Close every connection without logging out. */
    DROP,
    /** As {@link #GROW}, with only a few logins under way, for a game whose logins may conflict. */
    TRICKLE
  }

  public static Order of(Kind kind) {
    return new Order(kind, 0, 0, List.of());
  }

  public static Order aimAt(List<Integer> ports) {
    return new Order(Kind.AIM, 0, 0, ports);
  }
}
