package io.sgs.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.Trees;
import io.sgs.acceptance.commands.Manual;
import java.io.IOException;
import java.net.URI;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

/** Checks one page's snippets. Each type gets a file of its own, so that it can be replaced. */
final class Page {
  static final String USUAL_IMPORTS =
      """
      import static java.nio.charset.StandardCharsets.UTF_8;
      import static org.junit.jupiter.api.Assertions.*;
      import io.sgs.app.*; import io.sgs.app.util.*; import io.sgs.auth.*; import io.sgs.server.*;
      import io.sgs.client.*; import io.sgs.client.simple.*; import io.sgs.protocol.*;
      import io.sgs.service.*; import io.sgs.kernel.*; import io.sgs.testkit.*; import io.sgs.bot.*;
      import io.sgs.records.*;
      import java.io.*; import java.math.*; import java.net.*; import java.net.http.*;
      import java.nio.*; import java.nio.file.*; import java.security.MessageDigest;
      import java.time.*; import java.util.*; import java.util.concurrent.*;
      import java.util.concurrent.atomic.*; import java.util.function.*; import java.util.random.*;
      import javax.security.auth.login.*;
      import org.junit.jupiter.api.*; import org.junit.jupiter.api.extension.RegisterExtension;
      """;

  private record Type(String page, String name, String source) {
    boolean hasTests() {
      return source.contains("@Test");
    }
  }

  private final List<Snippet> snippets;

  Page(String name, String text) {
    this(Snippet.allIn(name, text));
  }

  Page(List<Snippet> snippets) {
    this.snippets = snippets;
  }

  void check(Path root, Path scratch) throws IOException {
    var firstVersions = new LinkedHashMap<String, Type>();
    var stages = new ArrayList<Map<String, Type>>();
    var soFar = new LinkedHashMap<String, Type>();
    for (Snippet snippet : snippets) {
      if (snippet.marker().equals("excerpt")) {
        snippet.checkExcerpt(root);
        continue;
      }
      if (snippet.marker().equals("after")) {
        insert(snippet, soFar);
        continue;
      }
      var types = new ArrayList<>(typesOf(snippet));
      if (snippet.marker().equals("starter")) {
        for (Snippet template : Snippet.ofStarter(root)) {
          types.addAll(typesOf(template));
        }
      }
      boolean replaces = snippet.marker().equals("replaces");
      if (replaces) {
        stages.add(new LinkedHashMap<>(soFar));
      }
      for (Type type : types) {
        firstVersions.putIfAbsent(type.name(), type);
        if (soFar.put(type.name(), type) != null && !replaces) {
          fail(
              "%s:%d declares %s again. Mark it <!-- java: replaces -->.",
              snippet.page(), snippet.line(), type.name());
        }
      }
    }
    stages.add(soFar);
    for (Map<String, Type> stage : stages) {
      if (!stage.isEmpty()) {
        checkStage(stage, firstVersions, Files.createTempDirectory(scratch, "stage"));
      }
    }
  }

  private void insert(Snippet snippet, Map<String, Type> types) {
    String before = snippet.argument();
    List<Type> found =
        types.values().stream().filter(type -> type.source().contains(before)).toList();
    assertThat(found)
        .as("%s:%d: the types that say %s", snippet.page(), snippet.line(), before)
        .hasSize(1);
    Type type = found.get(0);
    String source = type.source().replace(before, before + snippet.code());
    types.put(type.name(), new Type(type.page(), type.name(), source));
  }

  /** Types from further down the page are compiled only if the stage refers to them. */
  private void checkStage(Map<String, Type> stage, Map<String, Type> all, Path folder)
      throws IOException {
    var files = new ArrayList<Path>();
    var pagesByFile = new HashMap<URI, String>();
    for (Type first : all.values()) {
      Path file = folder.resolve(first.name().replace('.', '/') + ".java");
      Files.createDirectories(file.getParent());
      Type current = stage.getOrDefault(first.name(), first);
      Files.writeString(file, current.source());
      pagesByFile.put(file.toUri(), current.page());
      if (stage.containsKey(first.name())) {
        files.add(file);
      }
    }
    Javac.compile(
        files,
        folder,
        error -> pagesByFile.get(error.getSource().toUri()) + ":" + error.getLineNumber());
    try (URLClassLoader loader = Javac.load(folder)) {
      stage.values().stream().filter(Type::hasTests).forEach(type -> runTests(type, loader));
    }
  }

  private void runTests(Type type, ClassLoader loader) {
    var listener = new SummaryGeneratingListener();
    ClassLoader outer = Thread.currentThread().getContextClassLoader();
    Thread.currentThread().setContextClassLoader(loader);
    try {
      LauncherFactory.create()
          .execute(
              LauncherDiscoveryRequestBuilder.request()
                  .selectors(DiscoverySelectors.selectClass(loader, type.name()))
                  .build(),
              listener);
    } finally {
      Thread.currentThread().setContextClassLoader(outer);
    }
    for (var failure : listener.getSummary().getFailures()) {
      String test = failure.getTestIdentifier().getDisplayName();
      fail(
          type.page() + ": " + test + " failed: " + failure.getException(), failure.getException());
    }
    assertThat(listener.getSummary().getTestsSucceededCount())
        .as("%s: the tests that ran in %s", type.page(), type.name())
        .isPositive();
  }

  private List<Type> typesOf(Snippet snippet) throws IOException {
    String text = snippet.compilationUnit();
    var source =
        new SimpleJavaFileObject(URI.create("page:/Snippet.java"), JavaFileObject.Kind.SOURCE) {
          @Override
          public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
          }
        };
    var diagnostics = new DiagnosticCollector<JavaFileObject>();
    var task =
        (JavacTask)
            ToolProvider.getSystemJavaCompiler()
                .getTask(null, null, diagnostics, List.of("-source", "17"), null, List.of(source));
    CompilationUnitTree unit = task.parse().iterator().next();
    for (var problem : diagnostics.getDiagnostics()) {
      if (problem.getKind() == Diagnostic.Kind.ERROR) {
        fail(
            "%s:%d: %s. A block that is not whole types needs a marker; see DocSnippetsTest.",
            snippet.page(), problem.getLineNumber(), problem.getMessage(null));
      }
    }
    String prefix = unit.getPackageName() == null ? "" : unit.getPackageName() + ".";
    SourcePositions positions = Trees.instance(task).getSourcePositions();
    String header = headerOf(unit, snippet);
    var types = new ArrayList<Type>();
    for (Tree tree : unit.getTypeDecls()) {
      if (tree instanceof ClassTree type) {
        int start = (int) positions.getStartPosition(unit, type);
        String body = text.substring(start, (int) positions.getEndPosition(unit, type));
        String padding = text.substring(0, start).replaceAll("[^\\n]", "");
        types.add(new Type(snippet.page(), prefix + type.getSimpleName(), header + padding + body));
      }
    }
    return types;
  }

  /** On one line, so that line numbers stay the page's. */
  private static String headerOf(CompilationUnitTree unit, Snippet snippet) {
    boolean standalone =
        Manual.PATH.contains(snippet.page()) || snippet.marker().equals("standalone");
    String header =
        (unit.getPackageName() == null ? "" : "package " + unit.getPackageName() + ";")
            + unit.getImports().stream().map(Object::toString).collect(Collectors.joining())
            + (standalone ? "" : USUAL_IMPORTS);
    return header.replaceAll("\\R", " ");
  }
}
