package io.sgs.launcher.project;

import java.io.File;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Writes a game's project, or refreshes the copy of SGS in one. */
@Command(name = "new", description = "Write the Maven project of a small game.")
public final class NewCommand implements Callable<Integer> {
  @Option(names = "--update", description = "Only refresh the copy of SGS in an existing project.")
  boolean update;

  @Parameters(paramLabel = "NAME", description = "The folder to write, which must be new or empty.")
  Path name = Path.of("");

  @Override
  public Integer call() {
    Path folder = name.toAbsolutePath();
    try {
      var checkout = Checkout.current();
      if (update) {
        update(folder, checkout);
      } else {
        create(folder, checkout);
      }
      return ExitCode.OK;
    } catch (AccessDeniedException denied) {
      throw new ProjectException(
          "This user may not use " + denied.getFile() + ". Choose another folder.");
    } catch (IOException failure) {
      throw new ProjectException(
          "Cannot write %s (%s). Check the path and the free space.".formatted(folder, failure));
    }
  }

  private static void create(Path folder, Checkout checkout) throws IOException {
    var syntax = CommandSyntax.ofThisSystem();
    if (syntax == CommandSyntax.WINDOWS
        && ProjectNames.isDevice(String.valueOf(folder.getFileName()))) {
      throw new ProjectException(
          "Windows keeps the name " + folder.getFileName() + " for a device. Choose another.");
    }
    checkFree(folder);
    // Unlike normalize, this follows links before it applies "..", as the system does.
    Path real = folder.toFile().getCanonicalFile().toPath();
    checkFree(real);
    if (real.toString().contains(File.pathSeparator)) {
      throw new ProjectException(
          "Java cannot build in %s. Choose a path with no %s."
              .formatted(real, File.pathSeparatorChar == ':' ? "colon" : "semicolon"));
    }
    var names = ProjectNames.of(String.valueOf(real.getFileName()));
    var files = new ProjectFiles();
    files.addGame(names);
    files.addSgs(checkout);
    files.writeTo(real);
    System.out.print(
        """
        Created %1$s. To build and serve it, with each save going live:

          %2$s
          %3$s dev app.properties

        To play, open http://127.0.0.1:8080 in two tabs. To test it, then measure it:

          mvn verify
          %3$s %4$s
        """
            .formatted(
                names.title(),
                syntax.enter(real.toString()),
                syntax.program(checkout.script(syntax).toString()),
                ProjectFiles.loadArguments(names)));
  }

  private static void update(Path folder, Checkout checkout) throws IOException {
    if (!Files.isRegularFile(folder.resolve("sgs/pom.xml"))
        || !Files.isRegularFile(folder.resolve("sgs/sgs-server.jar"))) {
      throw new ProjectException(
          folder + " has no copy of SGS to update. Name a folder that 'sgs new' wrote.");
    }
    var files = new ProjectFiles();
    files.addSgs(checkout);
    files.writeTo(folder);
    System.out.println(
        "Updated " + folder.resolve("sgs").normalize() + ". Run 'mvn clean verify'.");
  }

  private static void checkFree(Path folder) throws IOException {
    if (Files.isDirectory(folder)) {
      try (Stream<Path> entries = Files.list(folder)) {
        if (entries.findAny().isPresent()) {
          throw new ProjectException(
              folder + " is not empty, so nothing was written. Name a new or empty folder.");
        }
      }
    } else if (Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
      throw new ProjectException(folder + " is a file. Name a new or empty folder.");
    }
  }
}
