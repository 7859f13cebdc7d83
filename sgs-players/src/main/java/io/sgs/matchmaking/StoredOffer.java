package io.sgs.matchmaking;

/** The empty seats of one team of a running match. Stored. */
final class StoredOffer extends StoredEntry {
  private static final long serialVersionUID = 1;

  final String match;
  final int team;
  private final int seats;

  private StoredOffer(String match, int team, int seats, Ticket<?> ticket) {
    super(ticket);
    this.match = match;
    this.team = team;
    this.seats = seats;
  }

  static void set(StoredQueue queue, String match, int team, int seats, Ticket<?> ticket) {
    withdraw(queue, match, team);
    if (seats > 0) {
      queue.add(new StoredOffer(match, team, seats, ticket));
      queue.noteChange(keyOf(match, team));
    }
  }

  static void withdraw(StoredQueue queue, String match, int team) {
    StoredEntry offer = queue.find(keyOf(match, team));
    if (offer != null) {
      queue.remove(offer);
      queue.noteChange(keyOf(match, team));
    }
  }

  @Override
  String key() {
    return keyOf(match, team);
  }

  @Override
  int size() {
    return seats;
  }

  /** Offers sort before tickets, so a queue that wakes knows of them before it matches anyone. */
  private static String keyOf(String match, int team) {
    return "o" + team + "/" + match;
  }
}
