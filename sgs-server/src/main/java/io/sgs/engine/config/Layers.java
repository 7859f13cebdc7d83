package io.sgs.engine.config;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The sources of a configuration laid over each other, with aliases resolved. */
final class Layers {
  private static final Logger log = LoggerFactory.getLogger(Layers.class);

  /** By our key if it has one, otherwise by the key as given. */
  private final Map<String, Assignment> winners = new TreeMap<>();

  private final Set<String> keysAsGiven = new HashSet<>();
  private final List<String> warnings = new ArrayList<>();

  /** Later sources win. */
  Layers(List<List<Assignment>> sources) {
    sources.forEach(this::add);
  }

  @Nullable Assignment get(String key) {
    return winners.get(key);
  }

  Set<String> keys() {
    return winners.keySet();
  }

  boolean wasGiven(String key) {
    return keysAsGiven.contains(key);
  }

  /** Refuses a misspelt key of ours, and logs the keys that have no effect. */
  void checkKeys() {
    warnings.forEach(log::warn);
    winners.forEach(
        (key, given) -> {
          if (Keys.setting(key) != null
              || Keys.ACCEPTOR.matcher(key).matches()
              || key.equals(Keys.HOME)) {
            return;
          }
          if (Keys.isOurs(key)) {
            throw given.error("is not a setting. Did you mean " + Keys.nearest(key) + "?");
          }
          Optional<String> lookalike = Keys.lookalike(key);
          if (lookalike.isPresent()) {
            log.warn("{} is not a setting. Did you mean {}?", given, lookalike.get());
          } else if (key.equals(Settings.DARKSTAR_PREFIX + "node.type")
              && !given.value().equals("singleNode")) {
            log.warn(
                "{} is ignored: nodes share a world only if sgs.cluster.url names the same database.",
                given);
          } else if (key.startsWith(Settings.DARKSTAR_PREFIX)) {
            log.info("{} is ignored: it has no meaning in SGS.", given);
          }
        });
  }

  private void add(List<Assignment> source) {
    var layer = new HashMap<String, Assignment>();
    for (Assignment given : source) {
      keysAsGiven.add(given.key());
      Setting<?> setting = Keys.setting(given.key());
      layer.merge(setting == null ? given.key() : setting.key(), given, this::choose);
    }
    winners.putAll(layer);
  }

  private Assignment choose(Assignment earlier, Assignment later) {
    boolean laterWins = rank(later) <= rank(earlier);
    Assignment winner = laterWins ? later : earlier;
    if (!earlier.value().equals(later.value())) {
      warnings.add((laterWins ? earlier : later) + " is overridden by " + winner + ".");
    }
    return winner;
  }

  /** Our own key comes first, at -1, then the aliases in order. */
  private static int rank(Assignment given) {
    Setting<?> setting = Keys.setting(given.key());
    return setting == null ? -1 : setting.aliases().indexOf(given.key());
  }
}
