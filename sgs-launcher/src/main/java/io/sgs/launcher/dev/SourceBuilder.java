package io.sgs.launcher.dev;

import static java.util.Objects.requireNonNull;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.spi.ToolProvider;
import org.jspecify.annotations.Nullable;

/**
 * Compiles a Maven project without Maven. Each build compiles every source into an empty folder, so
 * a deleted class is gone and a changed constant reaches all its users.
 */
final class SourceBuilder implements Builder {
  private final Project project;
  private final Path settings;
  private final Consumer<String> terminal;
  private final Path classes;
  private final Path gameJar;
  private final Path jars;

  private List<Path> poms;
  private Libraries libraries = Libraries.NONE;

  /** What the compiler and the folder of jars were made from. */
  private String setUp = "";

  private @Nullable Javac javac;
  private @Nullable String release;
  private @Nullable WarmUp warmUp;

  SourceBuilder(Project project, Path settings, Consumer<String> terminal) {
    this.project = project;
    this.settings = settings;
    this.terminal = terminal;
    classes = project.output().resolve("classes");
    gameJar = project.output().resolve("game.jar");
    jars = project.output().resolve("lib");
    try {
      poms = Poms.read(project.pom()).files();
    } catch (IOException reportedByTheBuild) {
      poms = List.of(project.pom());
    }
  }

  @Override
  public FileStamp inputs() {
    var roots = new ArrayList<>(List.of(settings, project.javaSources(), project.resources()));
    roots.addAll(poms);
    return FileStamp.of(roots, file -> !file.startsWith(project.javaSources()) || isSource(file));
  }

  /** A game is loaded from a class path, where a module's declaration means nothing. */
  private static boolean isSource(Path file) {
    return file.toString().endsWith(".java") && !file.endsWith("module-info.java");
  }

  @Override
  public ChangeWatch.Quiet quiet() {
    return ChangeWatch.Quiet.EDITOR;
  }

  @Override
  public List<Problem> build() throws InterruptedException {
    if (warmUp != null) {
      warmUp.cancel();
    }
    try {
      Javac compiler = compilerForPom();
      List<Path> sources = sources();
      if (sources.isEmpty()) {
        return List.of(Problem.ofBuild("There are no Java files in src/main/java."));
      }
      empty(classes);
      for (Path resource : FileStamp.filesIn(project.resources())) {
        Path copy = classes.resolve(project.resources().relativize(resource));
        MoreFiles.createParentDirectories(copy);
        Files.copy(resource, copy);
      }
      List<Problem> errors = compiler.compile(sources, classes);
      if (errors.isEmpty()) {
        pack();
      }
      return errors;
    } catch (FileSystemException failure) {
      return List.of(
          Problem.ofBuild(
              "Cannot build (%s). Check that file and its permissions.".formatted(failure)));
    } catch (IOException failure) {
      return List.of(Problem.ofBuild(String.valueOf(failure.getMessage())));
    }
  }

  /** A server copies a whole jar, but would go on reading a class folder's resources in place. */
  private void pack() throws IOException {
    var output = new StringWriter();
    var writer = new PrintWriter(output);
    String[] arguments = {"-c0Mf", gameJar.toString(), "-C", classes.toString(), "."};
    ToolProvider jar =
        ToolProvider.findFirst("jar")
            .orElseThrow(
                () -> new IOException("Java has no jar tool. Point JAVA_HOME at a full JDK."));
    if (jar.run(writer, writer, arguments) != 0) {
      throw new IOException("Cannot write " + gameJar + ". " + output);
    }
  }

  private List<Path> sources() {
    return FileStamp.filesIn(project.javaSources()).stream()
        .filter(SourceBuilder::isSource)
        .toList();
  }

  @Override
  public void idle() {
    if (warmUp == null) {
      warmUp = new WarmUp(project, libraries.toCompile(), release, sources());
      warmUp.start();
    }
  }

  private Javac compilerForPom() throws IOException, InterruptedException {
    Poms current = Poms.read(project.pom());
    poms = current.files();
    libraries = Libraries.of(project, current, terminal);
    // A snapshot, or SGS's own jars, may be replaced under the same name.
    String wanted = current.checksum() + FileStamp.of(libraries.all());
    if (!wanted.equals(setUp) || !Files.isDirectory(jars)) {
      setUp = "";
      if (javac != null) {
        javac.close();
      }
      release = current.release();
      javac = new Javac(project, libraries.toCompile(), release);
      copyJars();
      setUp = wanted;
    }
    return requireNonNull(javac);
  }

  /** The jars are loaded in the order of their names, so the numbers keep Maven's order. */
  private void copyJars() throws IOException {
    empty(jars);
    int number = 10_000;
    for (Path jar : libraries.toRun()) {
      Files.copy(jar, jars.resolve(number++ + "-" + jar.getFileName()));
    }
  }

  private static void empty(Path folder) throws IOException {
    Files.createDirectories(folder);
    MoreFiles.deleteDirectoryContents(folder, RecursiveDeleteOption.ALLOW_INSECURE);
  }

  @Override
  public String classPath() {
    return project.nameOf(gameJar) + "," + project.nameOf(jars) + "/*";
  }

  @Override
  public String watched() {
    return "src/main, pom.xml and " + settings.getFileName();
  }
}
