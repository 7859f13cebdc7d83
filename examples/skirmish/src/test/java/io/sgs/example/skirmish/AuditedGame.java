package io.sgs.example.skirmish;

import io.sgs.records.Api;
import io.sgs.records.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The game, with a request that reads all bags and results in one transaction. */
public final class AuditedGame extends SkirmishGame {
  record Audit(List<String> players) implements Request<Books> {}

  /** The ids in each player's bag, and the results of the matches that have closed. */
  record Books(Map<String, List<String>> bags, List<Result> results) {
    List<String> itemsInBags() {
      return bags.values().stream().flatMap(List::stream).sorted().toList();
    }

    List<String> itemsMade() {
      var ids = new ArrayList<String>();
      for (Result result : results) {
        for (int number = 1; number <= result.itemsMade(); number++) {
          ids.add(result.match() + "-" + number);
        }
      }
      return ids.stream().sorted().toList();
    }

    List<Long> matches() {
      return results.stream().map(Result::match).toList();
    }
  }

  @Override
  protected void declare(Api api) {
    super.declare(api);
    api.answer(Audit.class, (session, audit) -> read(audit.players()));
  }

  private static Books read(List<String> players) {
    var bags = new TreeMap<String, List<String>>();
    for (String player : players) {
      bags.put(player, List.copyOf(Bags.BAGS.map(player).entries().keySet()));
    }
    return new Books(bags, List.copyOf(Result.RESULTS.map("all").entries().values()));
  }
}
