package io.sgs.engine.config;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Merges the sources of a configuration, and resolves aliases. */
final class MergedSources {
  private static final Logger log = LoggerFactory.getLogger(MergedSources.class);

  /** Darkstar's sample games keep their own keys under the same prefix, as do copies of them. */
  private static final Pattern DARKSTARS_OWN =
      Pattern.compile(Pattern.quote(Settings.DARKSTAR_PREFIX) + "(impl|app|txn|node|server)\\.");

  /**
   * The assignment that wins for each setting, by the setting's own key. Other keys stand as they
   * were given.
   */
  private final Map<String, Assignment> winners = new TreeMap<>();

  private final Set<String> keysAsGiven = new HashSet<>();
  private final List<String> warnings = new ArrayList<>();

  /**
   * Later sources win. Only the winners are expanded and read from files, so an overridden line may
   * name a variable or a file that does not exist.
   */
  MergedSources(List<List<Assignment>> sources, Environment environment, Path base) {
    sources.forEach(this::add);
    winners.replaceAll(
        (key, given) -> {
          Assignment expanded = environment.expand(given);
          Setting<?> setting = SettingKeys.setting(key);
          return setting != null && setting.isSecret() && !given.key().equals(key)
              ? SecretFile.read(expanded, setting, base)
              : expanded;
        });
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
          if (SettingKeys.setting(key) != null || key.equals(SettingKeys.HOME)) {
            return;
          }
          if (SettingKeys.isOurs(key)) {
            throw given.error("is not a setting. Did you mean " + SettingKeys.nearest(key) + "?");
          }
          Optional<String> lookalike = SettingKeys.lookalike(key);
          if (lookalike.isPresent()) {
            log.warn("{} is not a setting. Did you mean {}?", given, lookalike.get());
          } else if (key.equals(Settings.DARKSTAR_PREFIX + "node.type")
              && !given.value().equals("singleNode")) {
            log.warn(
                "{} is ignored: nodes share a world only if sgs.cluster.url names the same database.",
                given);
          } else if (DARKSTARS_OWN.matcher(key).lookingAt()) {
            log.info("{} has no effect on SGS, though the game can read it.", given);
          }
        });
  }

  private void add(List<Assignment> source) {
    var layer = new HashMap<String, Assignment>();
    for (Assignment given : source) {
      keysAsGiven.add(given.key());
      Setting<?> setting = SettingKeys.setting(given.key());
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

  /**
   * Ranks the key of an assignment. A setting's own key comes first, at -1, and then its aliases in
   * order.
   */
  private static int rank(Assignment given) {
    Setting<?> setting = SettingKeys.setting(given.key());
    return setting == null ? -1 : setting.aliases().indexOf(given.key());
  }
}
