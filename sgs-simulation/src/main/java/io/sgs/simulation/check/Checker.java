package io.sgs.simulation.check;

import static java.util.Objects.requireNonNull;

import io.sgs.simulation.history.Attempt;
import io.sgs.simulation.history.Entry;
import java.util.List;
import java.util.Optional;

/** Shows a history to every rule, entry by entry. */
public final class Checker {
  private Checker() {}

  /** Returns the first violation. */
  public static Optional<Violation> check(List<Entry> history) {
    var peers = new Peers();
    var failures = new FailureRule();
    var rooms = new RoomRule(failures);
    var rewinds = new RewindRule(rooms);
    List<Rule> rules =
        List.of(
            failures,
            new ReloadRule(),
            new DataRule(),
            new TaskRule(failures),
            new JobRule(failures),
            new InboxRule(peers, failures),
            new LinkRule(peers, failures),
            new EndingRule(peers, failures),
            new SessionRule(peers, failures),
            new ChannelRule(peers),
            new DeliveryRule(peers),
            new MirrorRule(peers),
            new AnswerRule(peers),
            rewinds,
            rooms,
            new RoomViewRule(peers, rewinds),
            new RoomInputRule(peers),
            new SeatRule(peers));
    for (int position = 0; position < history.size(); position++) {
      try {
        show(history.get(position), rules);
      } catch (Breach breach) {
        return Optional.of(new Violation(position, requireNonNull(breach.getMessage())));
      }
    }
    return Optional.empty();
  }

  private static void show(Entry entry, List<Rule> rules) {
    if (!(entry instanceof Entry.Committed committed)) {
      rules.forEach(rule -> rule.see(entry));
      return;
    }
    Attempt attempt = committed.attempt();
    try {
      rules.forEach(rule -> rule.begin(attempt));
      attempt.ops().forEach(op -> rules.forEach(rule -> rule.replay(attempt, op)));
      rules.forEach(rule -> rule.end(attempt));
    } catch (Breach breach) {
      throw new Breach("%s The attempt was %s", breach.getMessage(), attempt);
    }
  }
}
