package io.sgs.engine.classpath;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Finds the classes that a reload cannot replace. Services, authenticators and protocols are made
 * once, from the first build. A later build must see the very same classes for those, and for every
 * class that they mention, or it could not exchange objects with them. So none of those may change.
 *
 * <p>An unchanged jar is kept whole as soon as one of its classes is, because a library's classes
 * also find each other by reflection. The jar that holds the listener is the exception.
 */
final class KeptClasses {
  /** This finds a class's name alone, or within a descriptor or a generic signature. */
  private static final Pattern NAME_IN_DESCRIPTOR = Pattern.compile("(?=L([^;<]+)[;<])");

  private final GameClassLoader first;
  private final GameClassLoader next;
  private final String listener;

  /** Each kept class, with the long-lived class that leads to it. */
  private final Map<String, String> kept = new HashMap<>();

  private final Queue<String> unread = new ArrayDeque<>();
  private final Set<Snapshot> visited = new HashSet<>();

  KeptClasses(GameClassLoader first, GameClassLoader next, String listener) {
    this.first = first;
    this.next = next;
    this.listener = listener;
  }

  /**
   * Returns the names of the classes to keep.
   *
   * @throws RestartNeededException if one has changed, or the rest of the build could not use it
   */
  Set<String> reachableFrom(Collection<String> longLived) throws IOException {
    longLived.forEach(name -> add(name, name));
    for (String name = unread.poll(); name != null; name = unread.poll()) {
      follow(name, requireNonNull(kept.get(name)));
    }
    new PackageAccess(first, next, kept.keySet()).check();
    return Set.copyOf(kept.keySet());
  }

  private void add(String name, String root) {
    if (!kept.containsKey(name) && first.defines(name)) {
      kept.put(name, root);
      unread.add(name);
    }
  }

  private void follow(String name, String root) throws IOException {
    String file = GameClassLoader.classFile(name);
    Snapshot before = requireNonNull(first.holderOf(name));
    Snapshot now = next.holderOf(name);
    if (now == null || !Objects.equals(before.classFiles().get(file), now.classFiles().get(file))) {
      throw new RestartNeededException(
          name.equals(root)
              ? "%s has changed, and it runs for as long as the server does.".formatted(name)
              : "%s has changed, and %s, which runs for as long as the server does, depends on it."
                  .formatted(name, root));
    }
    if (visited.add(before) && before == now && before != next.holderOf(listener)) {
      before.classFiles().keySet().forEach(other -> add(GameClassLoader.className(other), root));
    }
    new ConstantPool(before.open(name))
        .texts()
        .forEach(
            text -> {
              add(text.replace('/', '.'), root);
              NAME_IN_DESCRIPTOR
                  .matcher(text)
                  .results()
                  .forEach(match -> add(match.group(1).replace('/', '.'), root));
            });
  }
}
