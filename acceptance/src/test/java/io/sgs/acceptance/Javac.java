package io.sgs.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.fail;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Compiles a game's sources against the test's class path. */
final class Javac {
  private Javac() {}

  /** The folder is the source path and takes the classes. An error is reported at {@code place}. */
  static void compile(
      List<Path> files, Path folder, Function<Diagnostic<? extends JavaFileObject>, String> place)
      throws IOException {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    var diagnostics = new DiagnosticCollector<JavaFileObject>();
    List<String> options =
        List.of(
            "--release=17",
            "-proc:none",
            "--class-path=" + System.getProperty("java.class.path"),
            "--source-path=" + folder,
            "-d",
            folder.toString());
    try (StandardJavaFileManager manager = compiler.getStandardFileManager(null, null, UTF_8)) {
      var sources = manager.getJavaFileObjectsFromPaths(files);
      if (!compiler.getTask(null, manager, diagnostics, options, null, sources).call()) {
        fail(
            String.join(
                "\n",
                diagnostics.getDiagnostics().stream()
                    .filter(problem -> problem.getKind() == Diagnostic.Kind.ERROR)
                    .map(error -> place.apply(error) + ": " + error.getMessage(null))
                    .toList()));
      }
    }
  }

  static URLClassLoader load(Path folder) throws IOException {
    return new URLClassLoader(new URL[] {folder.toUri().toURL()}, Javac.class.getClassLoader());
  }
}
