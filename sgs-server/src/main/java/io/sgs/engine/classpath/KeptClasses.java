package io.sgs.engine.classpath;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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
    Set<String> packages =
        kept.keySet().stream().map(KeptClasses::packageOf).collect(Collectors.toSet());
    for (String name : next.classNames()) {
      if (!kept.containsKey(name) && packages.contains(packageOf(name))) {
        checkAccess(name);
      }
    }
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
    poolOf(before, name)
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

  /** Classes of two loaders are never in one package, whatever its name. */
  private void checkAccess(String user) throws IOException {
    ConstantPool pool = poolOf(requireNonNull(next.holderOf(user)), user);
    Optional<String> hidden =
        Stream.concat(
                pool.classes()
                    .filter(name -> isHidden(name, type -> Stream.of(type.getModifiers()))),
                pool.uses()
                    .filter(use -> isHidden(use.owner(), type -> modifiersOf(type, use)))
                    .map(use -> use.owner() + "." + use.name()))
            .findFirst();
    if (hidden.isPresent()) {
      throw new RestartNeededException(
          "%s uses %s, which is not public and belongs to a service, authenticator or protocol. Make that public, so that later builds can be reloaded."
              .formatted(user, hidden.get()));
    }
  }

  private boolean isHidden(String owner, Function<Class<?>, Stream<Integer>> modifiers) {
    try {
      return kept.containsKey(owner)
          && modifiers
              .apply(first.loadClass(owner))
              .anyMatch(bits -> !Modifier.isPublic(bits) && !Modifier.isProtected(bits));
    } catch (ClassNotFoundException | LinkageError unusable) {
      return false; // No build can use this class, so the reload changes nothing about it.
    }
  }

  /** The modifiers of the member that a use resolves to, if there is one. */
  private static Stream<Integer> modifiersOf(@Nullable Class<?> type, ConstantPool.Use use) {
    if (type == null) {
      return Stream.empty();
    }
    Stream<Member> declared =
        Stream.<Member[]>of(
                type.getDeclaredFields(), type.getDeclaredMethods(), type.getDeclaredConstructors())
            .flatMap(Arrays::stream);
    return declared
        .filter(member -> signatureOf(member).equals(use.name() + use.descriptor()))
        .findFirst()
        .map(member -> Stream.of(member.getModifiers()))
        .orElseGet(() -> modifiersOf(type.getSuperclass(), use));
  }

  private static String signatureOf(Member member) {
    if (member instanceof Field field) {
      return field.getName() + field.getType().descriptorString();
    }
    return member instanceof Method method
        ? method.getName()
            + MethodType.methodType(method.getReturnType(), method.getParameterTypes())
                .descriptorString()
        : "<init>"
            + MethodType.methodType(void.class, ((Constructor<?>) member).getParameterTypes())
                .descriptorString();
  }

  private static ConstantPool poolOf(Snapshot holder, String name) throws IOException {
    return new ConstantPool(
        new DataInputStream(
            new ByteArrayInputStream(holder.read(GameClassLoader.classFile(name)))));
  }

  private static String packageOf(String name) {
    return name.substring(0, name.lastIndexOf('.') + 1);
  }
}
