package io.sgs.engine.classpath;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hashing;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.Collection;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Loads one build of a game, from snapshots of its jars and class folders.
 *
 * <p>Only {@link BundledLibraries} are looked up in the game first. Every other class comes from
 * the parent first, so a program that starts a server from Java shares its own classes with the
 * game. It is a {@code URLClassLoader} because libraries ask such loaders for their class paths.
 */
public final class GameClassLoader extends URLClassLoader {
  static {
    registerAsParallelCapable();
  }

  private final List<Snapshot> snapshots;
  private final BundledLibraries libraries;

  /** The loader of the server's first build. It is null unless some of its classes are kept. */
  private final @Nullable GameClassLoader first;

  private final Set<String> kept;

  public GameClassLoader(List<Path> classPath, ClassLoader parent) throws IOException {
    this(classPath, parent, null, List.of(), "");
  }

  private GameClassLoader(
      List<Path> classPath,
      ClassLoader parent,
      @Nullable GameClassLoader first,
      Collection<String> longLived,
      String listener)
      throws IOException {
    super(new URL[0], parent);
    snapshots = Snapshot.of(classPath);
    libraries = new BundledLibraries(this);
    kept =
        first == null ? Set.of() : new KeptClasses(first, this, listener).reachableFrom(longLived);
    this.first = kept.isEmpty() ? null : first;
  }

  /**
   * Makes the loader of the build that is to replace this one.
   *
   * @param longLived the classes that have instances for as long as the server runs
   * @throws RestartNeededException if the new build cannot share those with this one
   */
  public GameClassLoader next(List<Path> classPath, Collection<String> longLived, String listener)
      throws IOException {
    return new GameClassLoader(
        classPath, getParent(), first == null ? this : first, longLived, listener);
  }

  /** Whether this build uses classes of the other loader. */
  public boolean keeps(ClassLoader other) {
    return other == first;
  }

  /**
   * Tells one build from another by its class files. The digest does not depend on where they are,
   * on their dates, or on how they are packed. It is 0 for a game on the JVM's own class path.
   */
  public static long digestOf(ClassLoader loader) {
    return loader instanceof GameClassLoader game
        ? game.snapshots.stream()
            .flatMap(snapshot -> snapshot.classFiles().entrySet().stream())
            .map(file -> file.getKey() + " " + file.getValue())
            .mapToLong(file -> Hashing.farmHashFingerprint64().hashString(file, UTF_8).asLong())
            .sum()
        : 0;
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (kept.contains(name)) {
      return requireNonNull(first).loadClass(name);
    } else if (!libraries.prefersGame(name)) {
      return super.loadClass(name, resolve);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      try {
        return loaded != null ? loaded : findClass(name);
      } catch (ClassNotFoundException notBundled) {
        return copyFromServer(name);
      }
    }
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    Snapshot holder = holderOf(name);
    if (holder == null) {
      throw new ClassNotFoundException(name);
    }
    try {
      byte[] code = holder.read(classFile(name));
      describePackage(name, holder);
      var source = new CodeSource(holder.location(), holder.signers(classFile(name)));
      return defineClass(name, code, 0, code.length, source);
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }

  /** Libraries read their own versions from their packages. */
  private synchronized void describePackage(String className, Snapshot holder) throws IOException {
    String name = className.substring(0, Math.max(0, className.lastIndexOf('.')));
    Manifest manifest = holder.manifest();
    if (manifest != null && !name.isEmpty() && getDefinedPackage(name) == null) {
      definePackage(name, manifest, holder.location());
    }
  }

  /**
   * A game may bundle {@code asm} and rely on the server for {@code asm-tree}. The server's class
   * is then defined again here, so that it extends the game's classes and not the server's.
   */
  private Class<?> copyFromServer(String name) throws ClassNotFoundException {
    try (InputStream in = getParent().getResourceAsStream(classFile(name))) {
      if (in == null) {
        throw new ClassNotFoundException(name);
      }
      byte[] code = in.readAllBytes();
      return defineClass(name, code, 0, code.length);
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }

  /** A library's data files and native code must match its classes. */
  @Override
  public @Nullable URL getResource(String name) {
    URL own = findResource(name);
    return own != null ? own : super.getResource(name);
  }

  @Override
  public @Nullable InputStream getResourceAsStream(String name) {
    URL own = findResource(name);
    try {
      return own != null ? own.openStream() : getParent().getResourceAsStream(name);
    } catch (IOException unreadable) {
      return null; // The contract of this method has no other way to fail.
    }
  }

  @Override
  public @Nullable URL findResource(String name) {
    return ownResources(name).findFirst().orElse(null);
  }

  @Override
  public Enumeration<URL> findResources(String name) {
    return Collections.enumeration(ownResources(name).toList());
  }

  private Stream<URL> ownResources(String name) {
    return snapshots.stream().map(snapshot -> snapshot.find(name)).filter(Objects::nonNull);
  }

  @Override
  public URL[] getURLs() {
    return snapshots.stream().map(Snapshot::location).toArray(URL[]::new);
  }

  /** Whether a class comes from this build, and not from the server. */
  boolean defines(String name) {
    return holderOf(name) != null
        && (libraries.prefersGame(name) || getParent().getResource(classFile(name)) == null);
  }

  @Nullable Snapshot holderOf(String className) {
    String file = classFile(className);
    return snapshots.stream()
        .filter(each -> each.classFiles().containsKey(file))
        .findFirst()
        .orElse(null);
  }

  List<String> classNames() {
    return snapshots.stream()
        .flatMap(snapshot -> snapshot.classFiles().keySet().stream())
        .map(GameClassLoader::className)
        .toList();
  }

  public static String classFile(String className) {
    return className.replace('.', '/') + Snapshot.CLASS_SUFFIX;
  }

  static String className(String file) {
    return file.substring(0, file.length() - Snapshot.CLASS_SUFFIX.length()).replace('/', '.');
  }
}
