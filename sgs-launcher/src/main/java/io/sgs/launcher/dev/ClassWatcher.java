package io.sgs.launcher.dev;

import static java.util.stream.Collectors.joining;

import io.sgs.engine.config.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes the classes that an IDE or a build tool writes, and builds nothing itself. */
final class ClassWatcher implements Builder {
  private final Project project;
  private final DevSettings settings;

  /** The folders given on the command line, which come before {@code sgs.app.classpath}. */
  private final List<Path> folders;

  ClassWatcher(Project project, DevSettings settings, List<Path> folders) {
    this.project = project;
    this.settings = settings;
    this.folders = folders.stream().map(folder -> folder.toAbsolutePath().normalize()).toList();
  }

  @Override
  public FileStamp inputs() {
    var roots = new ArrayList<>(folders);
    roots.addAll(settings.listedClasses());
    // If a class folder is the project's own, its world, pages and logs are no part of a build.
    boolean holdsProject = roots.stream().anyMatch(project.folder()::startsWith);
    roots.add(settings.file());
    return FileStamp.of(
        roots, file -> !holdsProject || isCode(file) || file.equals(settings.file()));
  }

  private static boolean isCode(Path file) {
    return file.toString().endsWith(".class") || file.toString().endsWith(".jar");
  }

  @Override
  public ChangeWatch.Quiet quiet() {
    return ChangeWatch.Quiet.BUILD_TOOL;
  }

  @Override
  public List<Problem> build() {
    return folders.stream()
        .filter(folder -> !Files.exists(folder))
        .map(
            folder ->
                Problem.ofBuild(
                    "%s does not exist yet. Build the game, or correct --classes."
                        .formatted(project.nameOf(folder))))
        .toList();
  }

  /** The game's own jar is left out, since it would bring back the classes that were deleted. */
  @Override
  public @Nullable String classPath() {
    if (folders.isEmpty()) {
      return null;
    }
    Stream<Path> libraries =
        settings.listedClasses().stream()
            .filter(Files::exists)
            .filter(entry -> !holdsListener(entry));
    return Stream.concat(folders.stream(), libraries).map(project::nameOf).collect(joining(","));
  }

  private boolean holdsListener(Path entry) {
    String name = settings.plain().get(Settings.APP_LISTENER).replace('.', '/') + ".class";
    if (Files.isDirectory(entry)) {
      return Files.exists(entry.resolve(name));
    }
    try (var jar = new JarFile(entry.toFile())) {
      return jar.getEntry(name) != null;
    } catch (IOException reportedByTheServer) {
      return false;
    }
  }

  @Override
  public String watched() {
    return folders.stream().map(folder -> project.nameOf(folder) + ", ").collect(joining())
        + "sgs.app.classpath and "
        + settings.file().getFileName();
  }
}
