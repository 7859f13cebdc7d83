package io.sgs.engine.config;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Settings that can be given again under names of the user's choice. For example, {@code
 * sgs.acceptor.chat.port} is {@code sgs.net.port} for the acceptor named "chat".
 */
public final class SettingGroup {
  private final String prefix;
  private final String unnamedPrefix;
  private final List<Setting<?>> members;
  private final Pattern namedKey;

  SettingGroup(String prefix, String unnamedPrefix, Setting<?>... members) {
    this.prefix = prefix;
    this.unnamedPrefix = unnamedPrefix;
    this.members = List.of(members);
    this.namedKey = Pattern.compile(Pattern.quote(prefix) + "([\\w-]+)\\..+");
  }

  /** Returns the names that {@link Config#properties()} has settings for. */
  public SortedSet<String> names(Properties properties) {
    return names(properties.stringPropertyNames());
  }

  SortedSet<String> names(Collection<String> keys) {
    var names = new TreeSet<String>();
    keys.stream()
        .filter(key -> setting(key).isPresent())
        .forEach(key -> names.add(nameIn(key).orElseThrow()));
    return names;
  }

  /** Returns one member of the group under a name. The result has the member's type and default. */
  public <T> Setting<T> of(String name, Setting<T> member) {
    return member.withKey(prefix + name + "." + member.key().substring(unnamedPrefix.length()));
  }

  List<Setting<?>> allOf(String name) {
    return members.stream().<Setting<?>>map(member -> of(name, member)).toList();
  }

  Optional<Setting<?>> setting(String key) {
    return nameIn(key)
        .flatMap(
            name -> allOf(name).stream().filter(each -> each.allKeys().contains(key)).findAny());
  }

  String prefix() {
    return prefix;
  }

  Optional<String> nameIn(String key) {
    return Optional.of(namedKey.matcher(key)).filter(Matcher::matches).map(found -> found.group(1));
  }
}
