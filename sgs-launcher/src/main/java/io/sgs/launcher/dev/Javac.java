package io.sgs.launcher.dev;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.DiagnosticListener;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;

/**
 * The JDK's compiler, in this JVM, for one set of libraries. It keeps their jars open and indexed
 * from one compile to the next.
 */
final class Javac implements AutoCloseable {
  private final Project project;
  private final JavaCompiler compiler;
  private final StandardJavaFileManager files;
  private final List<String> options = new ArrayList<>(List.of("-g", "-parameters", "-nowarn"));
  private DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();

  Javac(Project project, List<Path> libraries, @Nullable String release) throws IOException {
    this.project = project;
    compiler = ToolProvider.getSystemJavaCompiler();
    if (compiler == null) {
      throw new IOException(
          "%s has no compiler. Point JAVA_HOME at a full JDK, or add --no-compile."
              .formatted(System.getProperty("java.home")));
    }
    // The file manager reports a source that is not UTF-8.
    DiagnosticListener<JavaFileObject> current = found -> diagnostics.report(found);
    files = compiler.getStandardFileManager(current, Locale.ROOT, UTF_8);
    files.setLocationFromPaths(StandardLocation.CLASS_PATH, libraries);
    files.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
    if (release != null) {
      options.addAll(List.of("--release", release));
    }
  }

  /** Returns the errors. */
  List<Problem> compile(List<Path> sources, Path output) throws IOException {
    diagnostics = new DiagnosticCollector<>();
    files.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(output));
    boolean succeeded;
    try {
      Iterable<? extends JavaFileObject> units = files.getJavaFileObjectsFromPaths(sources);
      succeeded =
          compiler.getTask(Writer.nullWriter(), files, diagnostics, options, null, units).call();
    } catch (RuntimeException failure) {
      // The release is too new for this JDK, or an annotation processor threw.
      return List.of(Problem.ofBuild("The compiler failed: " + failure.getMessage()));
    }
    List<Problem> errors =
        diagnostics.getDiagnostics().stream()
            .filter(found -> found.getKind() == Diagnostic.Kind.ERROR)
            .map(this::problemOf)
            .toList();
    return succeeded || !errors.isEmpty()
        ? errors
        : List.of(Problem.ofBuild("The compiler failed. See what 'mvn compile' says."));
  }

  private Problem problemOf(Diagnostic<? extends JavaFileObject> error) {
    Problem.Place place =
        error.getSource() == null || error.getLineNumber() < 1
            ? null
            : project.place(files.asPath(error.getSource()), (int) error.getLineNumber());
    return new Problem(Problem.Kind.COMPILE, error.getMessage(Locale.ROOT), place, null);
  }

  @Override
  public void close() throws IOException {
    files.close();
  }
}
