package io.sgs.launcher.project;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.io.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** A project's files, gathered in memory so that a failure leaves no half of a project. */
final class ProjectFiles {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{(\\w+)}}");

  private static final String BROWSER_CLIENT = "io/sgs/engine/web/client/";

  private final Map<String, byte[]> contents = new LinkedHashMap<>();

  static String loadArguments(ProjectNames names) {
    return "load bot --app app.properties --classpath target/classes --bot "
        + names.javaPackage()
        + ".VillageBot";
  }

  void addGame(ProjectNames names) throws IOException {
    Map<String, String> values =
        Map.of(
            "title", names.title(),
            "artifact", names.artifact(),
            "package", names.javaPackage(),
            "load", loadArguments(names));
    for (String file :
        List.of("pom.xml", "app.properties", "README.md", "tsconfig.json", "Dockerfile")) {
      add(file, file, values);
    }
    add(".gitignore", "gitignore", values);
    add(".dockerignore", "dockerignore", values);
    for (String file : List.of("index.html", "style.css", "art.svg", "api.d.ts")) {
      add("web/" + file, file, values);
    }
    for (String script :
        List.of("game", "meadow", "rules", "steering", "scenery", "trades", "elements")) {
      add("web/" + script + ".js", script + ".js", values);
    }
    for (String type : List.of("Village", "Meadow", "Bags", "Trades", "Chat", "VillageBot")) {
      add("src/main/java/" + names.javaPackage() + "/" + type + ".java", type + ".java", values);
    }
    for (String type : List.of("MeadowTest", "TradesTest", "RunServer")) {
      add("src/test/java/" + names.javaPackage() + "/" + type + ".java", type + ".java", values);
    }
  }

  void addSgs(Checkout checkout) throws IOException {
    for (Path jar : checkout.jars()) {
      contents.put("sgs/" + jar.getFileName(), Files.readAllBytes(jar));
      addBrowserClient(jar);
    }
    var poms = new Poms(checkout);
    add("sgs/pom.xml", "parent.xml", poms.gameSections());
    add("sgs/server.xml", "server.xml", poms.serverSections());
    contents.put("sgs/libraries.txt", poms.coordinates().getBytes(UTF_8));
    // An installation may have deleted the file, and a Dockerfile still names it.
    Path options = checkout.jvmOptions();
    contents.put(
        "sgs/jvm.options", Files.exists(options) ? Files.readAllBytes(options) : new byte[0]);
  }

  /** The server serves its own copy. This one gives its types to editors and to tsc. */
  private void addBrowserClient(Path jar) throws IOException {
    try (var zip = new ZipFile(jar.toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        if (entry.getName().startsWith(BROWSER_CLIENT) && !entry.isDirectory()) {
          contents.put(
              "sgs/client/" + entry.getName().substring(BROWSER_CLIENT.length()),
              zip.getInputStream(entry).readAllBytes());
        }
      }
    }
  }

  /** On a failure it removes whatever it has created. A file that existed is replaced whole. */
  void writeTo(Path folder) throws IOException {
    var created = new ArrayDeque<Path>();
    try {
      for (var entry : contents.entrySet()) {
        Path file = folder.resolve(entry.getKey());
        createFolder(requireNonNull(file.getParent()), created);
        if (!Files.exists(file)) {
          created.push(file);
        }
        Path draft = file.resolveSibling(file.getFileName() + ".new");
        created.push(draft);
        Files.move(Files.write(draft, entry.getValue()), file, StandardCopyOption.ATOMIC_MOVE);
      }
    } catch (IOException failure) {
      for (Path path : created) {
        Files.deleteIfExists(path);
      }
      throw failure;
    }
  }

  private static void createFolder(Path folder, Deque<Path> created) throws IOException {
    if (!Files.isDirectory(folder)) {
      createFolder(requireNonNull(folder.getParent()), created);
      created.push(Files.createDirectory(folder));
    }
  }

  private void add(String path, String template, Map<String, String> values) throws IOException {
    String text = Resources.toString(Resources.getResource(ProjectFiles.class, template), UTF_8);
    String filled =
        PLACEHOLDER
            .matcher(text)
            .replaceAll(key -> Matcher.quoteReplacement(requireNonNull(values.get(key.group(1)))));
    contents.put(path, filled.getBytes(UTF_8));
  }
}
