package io.sgs.engine.classpath;

import static java.util.Objects.requireNonNull;

import java.io.DataInputStream;
import java.io.IOException;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Refuses a build that relies on sharing a package with a {@linkplain KeptClasses kept class}. To
 * the JVM, the classes of two loaders are never in one package, whatever its name.
 */
final class PackageAccess {
  private final GameClassLoader first;
  private final GameClassLoader next;
  private final Set<String> kept;

  PackageAccess(GameClassLoader first, GameClassLoader next, Set<String> kept) {
    this.first = first;
    this.next = next;
    this.kept = kept;
  }

  /** Throws a {@link RestartNeededException} at the first such use. */
  void check() throws IOException {
    Set<String> packages = kept.stream().map(PackageAccess::packageOf).collect(Collectors.toSet());
    for (String user : next.classNames()) {
      if (!kept.contains(user) && packages.contains(packageOf(user))) {
        Optional<String> hidden = firstHiddenUse(user);
        if (hidden.isPresent()) {
          throw new RestartNeededException(
              "%s uses %s, which is not public and belongs to a service, authenticator or protocol. Make that public, so that later builds can be reloaded."
                  .formatted(user, hidden.get()));
        }
      }
    }
  }

  private Optional<String> firstHiddenUse(String user) throws IOException {
    var pool = new ConstantPool(requireNonNull(next.holderOf(user)).open(user));
    Set<String> texts = pool.texts().collect(Collectors.toSet());
    String ancestor = keptAncestorOf(user);
    List<Member> inherited = membersOf(ancestor);
    Stream<Member> used =
        pool.uses()
            .flatMap(
                use ->
                    membersOf(use.owner().equals(user) ? ancestor : use.owner()).stream()
                        .filter(member -> signatureOf(member).equals(use.name() + use.descriptor()))
                        .limit(1))
            .filter(member -> !has(member, Modifier.PUBLIC | Modifier.PRIVATE))
            .filter(member -> !has(member, Modifier.PROTECTED) || !inherited.contains(member));
    // Such a method would silently stop being overridden.
    Stream<Member> overridden =
        inherited.stream()
            .filter(
                member ->
                    member instanceof Method
                        && member.getDeclaringClass().getClassLoader() == first)
            .filter(
                member ->
                    !has(
                        member,
                        Modifier.PUBLIC | Modifier.PROTECTED | Modifier.PRIVATE | Modifier.STATIC))
            .filter(member -> texts.contains(member.getName()));
    return Stream.concat(
            pool.classes()
                .filter(
                    name ->
                        keptClass(name)
                            .filter(
                                type ->
                                    (type.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED))
                                        == 0)
                            .isPresent()),
            Stream.concat(used, overridden)
                .map(member -> member.getDeclaringClass().getName() + "." + member.getName()))
        .findFirst();
  }

  /** The nearest superclass that the new build does not replace. */
  private String keptAncestorOf(String name) throws IOException {
    Snapshot holder = kept.contains(name) ? null : next.holderOf(name);
    if (holder == null) {
      return name;
    }
    DataInputStream file = holder.open(name);
    return keptAncestorOf(new ConstantPool(file).readSuperclass(file));
  }

  /** The members of a kept class, and then those of its superclasses. Any other class has none. */
  private List<Member> membersOf(String name) {
    var members = new ArrayList<Member>();
    try {
      for (Class<?> type = keptClass(name).orElse(null);
          type != null;
          type = type.getSuperclass()) {
        Collections.addAll(members, type.getDeclaredFields());
        Collections.addAll(members, type.getDeclaredMethods());
        Collections.addAll(members, type.getDeclaredConstructors());
      }
    } catch (LinkageError incomplete) {
      // A member's type is missing, as an optional library's may be. The rest cannot be listed.
    }
    return members;
  }

  private Optional<Class<?>> keptClass(String name) {
    try {
      return kept.contains(name) ? Optional.of(first.loadClass(name)) : Optional.empty();
    } catch (ClassNotFoundException | LinkageError unusable) {
      return Optional.empty(); // No build can use this class, so a reload changes nothing about it.
    }
  }

  private static boolean has(Member member, int anyModifier) {
    return (member.getModifiers() & anyModifier) != 0;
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

  private static String packageOf(String name) {
    return name.substring(0, name.lastIndexOf('.') + 1);
  }
}
