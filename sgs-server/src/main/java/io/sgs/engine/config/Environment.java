package io.sgs.engine.config;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Applies environment variables to a configuration, as whole settings and as parts of values. */
final class Environment {
  private static final Logger log = LoggerFactory.getLogger(Environment.class);
  private static final String PREFIX = "SGS_";

  /** A default ends at the first closing brace, and so holds no variable of its own. */
  private static final String DEFAULT = "(?::-((?:(?!\\$\\{)[^}])*+))?";

  /** This matches every "${", so that a slip in one of our settings is never taken as text. */
  private static final Pattern IN_A_SETTING =
      Pattern.compile("(\\$)?\\$\\{(?:([A-Za-z_]\\w*)" + DEFAULT + "})?");

  /**
   * Only names in capitals count as variables, so that a game's templates, such as "Hello ${name}",
   * stay as they are.
   */
  private static final Pattern IN_A_GAMES_VALUE =
      Pattern.compile("(\\$)?\\$\\{([A-Z_][A-Z\\d_]*)" + DEFAULT + "}");

  private final Map<String, String> variables;

  /** An empty variable counts as unset, because Compose and shells pass unset ones on as empty. */
  Environment(Map<String, String> variables) {
    this.variables = new TreeMap<>(variables);
    this.variables.values().removeIf(String::isEmpty);
  }

  /**
   * Returns the settings that variables give. The file tells how acceptors and issuers are spelt.
   */
  List<Assignment> settings(List<Assignment> file) {
    var settings = new ArrayList<Assignment>();
    variables.forEach(
        (name, value) -> {
          // For a service called sgs-web, Kubernetes sets SGS_WEB_PORT to a URL such as tcp://...
          if (!name.startsWith(PREFIX) || value.matches("(tcp|udp)://.*")) {
            return;
          }
          keyOf(name, file)
              .ifPresentOrElse(
                  key -> settings.add(new Assignment(key, value, "Variable " + name)),
                  () ->
                      meantBy(name)
                          .ifPresent(
                              meant ->
                                  log.warn(
                                      "The variable {} is not a setting. Did you mean {}?",
                                      name,
                                      meant)));
        });
    return settings;
  }

  /** Replaces each {@code ${NAME}} and {@code ${NAME:-default}}. "$${" stands for a plain "${". */
  Assignment expand(Assignment given) {
    if (given.literal()) {
      return given;
    }
    var used = new ArrayList<String>();
    String value =
        (SettingKeys.setting(given.key()) != null ? IN_A_SETTING : IN_A_GAMES_VALUE)
            .matcher(given.value())
            .replaceAll(found -> Matcher.quoteReplacement(replacement(found, given, used)));
    String origin = given.origin() + (used.isEmpty() ? "" : ", with " + String.join(", ", used));
    return new Assignment(given.key(), value, origin, true);
  }

  private String replacement(MatchResult found, Assignment given, List<String> used) {
    if (found.group(1) != null) {
      return found.group().substring(1);
    }
    String name = found.group(2);
    if (name == null) {
      throw given.error(
          "has a ${ that begins neither ${NAME} nor ${NAME:-default}. For a plain ${, write $${.");
    }
    String value = variables.get(name);
    if (value != null) {
      used.add("$" + name);
      return value;
    }
    if (found.group(3) != null) {
      return found.group(3);
    }
    Setting<?> setting = SettingKeys.setting(given.key());
    if (setting != null) {
      // The message suggests no default for a secret, because that would put the secret into the
      // file.
      throw given.error(
          "needs the environment variable %s, which is unset or empty. Set it%s."
              .formatted(name, setting.isSecret() ? "" : ", or write ${" + name + ":-default}"));
    }
    log.warn("{} keeps ${{}} as text, since no such environment variable is set.", given, name);
    return found.group();
  }

  private static Optional<String> keyOf(String variable, List<Assignment> file) {
    Stream<String> groupNames =
        Stream.concat(
            Settings.GROUPS.stream()
                .flatMap(
                    group -> group.names(file.stream().map(Assignment::key).toList()).stream()),
            Settings.GROUPS.stream().flatMap(group -> possibleNames(variable, group)));
    return SettingKeys.all(groupNames).filter(key -> variableOf(key).equals(variable)).findFirst();
  }

  /** In SGS_ACCEPTOR_MY_CHAT_PORT, the acceptor may be "my" or "my_chat". */
  private static Stream<String> possibleNames(String variable, SettingGroup group) {
    if (!variable.startsWith(variableOf(group.prefix()))) {
      return Stream.of();
    }
    String rest = variable.substring(group.prefix().length()).toLowerCase(Locale.ROOT);
    return Pattern.compile("_").matcher(rest).results().map(gap -> rest.substring(0, gap.start()));
  }

  /**
   * Returns the variable that an unknown one differs from by a typo or a missing word. Other
   * programs' variables may start with SGS_ too, so an unknown one cannot stop the boot.
   */
  static Optional<String> meantBy(String variable) {
    List<String> words = List.of(variable.split("_", -1));
    Predicate<String> hasAllWords = real -> List.of(real.split("_", -1)).containsAll(words);
    return SettingKeys.all(
            Settings.GROUPS.stream().flatMap(group -> possibleNames(variable, group)))
        .map(Environment::variableOf)
        .filter(hasAllWords.or(real -> SettingKeys.distance(variable, real) <= 3))
        .min(
            Comparator.comparing(hasAllWords.negate()::test)
                .thenComparing(real -> SettingKeys.distance(variable, real)));
  }

  private static String variableOf(String key) {
    return key.toUpperCase(Locale.ROOT).replaceAll("[.-]", "_");
  }
}
