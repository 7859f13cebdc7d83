package io.sgs.engine.service;

import io.sgs.kernel.ComponentRegistry;
import java.util.Iterator;
import java.util.List;
import java.util.MissingResourceException;
import java.util.concurrent.CopyOnWriteArrayList;

/** Finds objects by their type. */
final class Registry implements ComponentRegistry {
  private final List<Object> all = new CopyOnWriteArrayList<>();
  private final String kind;
  private final String fix;

  Registry(String kind, String fix) {
    this.kind = kind;
    this.fix = fix;
  }

  void add(Object member) {
    all.add(member);
  }

  @Override
  public <T> T getComponent(Class<T> type) {
    List<Object> matches = all.stream().filter(type::isInstance).toList();
    if (matches.size() != 1) {
      throw new MissingResourceException(
          "%d %s are a %s, and exactly one must be. %s"
              .formatted(matches.size(), kind, type.getName(), fix),
          type.getName(),
          "");
    }
    return type.cast(matches.get(0));
  }

  @Override
  public Iterator<Object> iterator() {
    return all.iterator();
  }
}
