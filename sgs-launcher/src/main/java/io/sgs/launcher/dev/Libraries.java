package io.sgs.launcher.dev;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The jars that a project's poms ask for. Maven is asked once for each text of the poms, and its
 * answer is kept on disk.
 */
record Libraries(List<Path> toCompile, List<Path> toRun) {
  static final Libraries NONE = new Libraries(List.of(), List.of());

  private static final int SHOWN_LINES = 8;

  /** A line of dependency:list, such as "a:b:jar:1.0:compile:/b.jar -- module b". */
  private static final Pattern LISTED =
      Pattern.compile(
          "\\s*[^\\s:]+:[^\\s:]+:(?:jar|test-jar|bundle)(?::[^\\s:]+){1,2}?:(compile|provided|runtime|system):(.+?)( \\(optional\\)| -- .*|\\e.*)*\\s*");

  static Libraries of(Project project, Poms poms, Consumer<String> terminal)
      throws IOException, InterruptedException {
    Path list = project.output().resolve("libraries.txt");
    Path stamp = project.output().resolve("libraries.stamp");
    if (Files.exists(list)
        && Files.exists(stamp)
        && Files.readString(stamp).equals(poms.checksum())) {
      Libraries known = parse(new String(Files.readAllBytes(list), UTF_8));
      if (known.all().stream().allMatch(Files::exists)) {
        return known;
      }
    }
    terminal.accept("Asking Maven for the libraries of pom.xml.");
    Files.createDirectories(project.output());
    Files.deleteIfExists(stamp);
    askMaven(project, list);
    Files.writeString(stamp, poms.checksum());
    return parse(new String(Files.readAllBytes(list), UTF_8));
  }

  static Libraries parse(String list) {
    var libraries = new Libraries(new ArrayList<>(), new ArrayList<>());
    for (Matcher line : list.lines().map(LISTED::matcher).filter(Matcher::matches).toList()) {
      String scope = line.group(1);
      if (!scope.equals("runtime")) {
        libraries.toCompile.add(Path.of(line.group(2)));
      }
      if (scope.equals("compile") || scope.equals("runtime")) {
        libraries.toRun.add(Path.of(line.group(2)));
      }
    }
    return libraries;
  }

  List<Path> all() {
    var all = new ArrayList<>(toCompile);
    all.addAll(toRun);
    return all;
  }

  private static void askMaven(Project project, Path list)
      throws IOException, InterruptedException {
    String suffix = File.separatorChar == '\\' ? ".cmd" : "";
    Path wrapper = project.folder().resolve("mvnw" + suffix);
    Path log = project.output().resolve("maven.log");
    var command =
        new ProcessBuilder(
                Files.isExecutable(wrapper) ? wrapper.toString() : "mvn" + suffix,
                "--batch-mode",
                "--quiet",
                "--non-recursive",
                "dependency:list",
                "-DoutputAbsoluteArtifactFilename=true",
                "-DoutputEncoding=UTF-8",
                "-DoutputFile=" + project.nameOf(list))
            .directory(project.folder().toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    command.environment().put("JAVA_HOME", System.getProperty("java.home"));
    // A short run ends sooner without the optimizing compiler.
    command.environment().merge("MAVEN_OPTS", " -XX:TieredStopAtLevel=1", String::concat);
    // A debugger or an agent in these variables is meant for the game's JVM.
    command.environment().values().removeIf(value -> value.contains("-agentlib:jdwp"));
    Process maven;
    try {
      maven = command.start();
    } catch (IOException absent) {
      throw new IOException(
          "Cannot run mvn, which finds the game's libraries. Install Maven, or build the game in another way and add --no-compile.",
          absent);
    }
    try {
      maven.getOutputStream().close();
      if (maven.waitFor() != 0) {
        throw new IOException(
            "Maven cannot list the libraries of pom.xml. Its whole output is in %s.\n%s"
                .formatted(project.nameOf(log), firstLinesOf(log)));
      }
    } finally {
      maven.descendants().forEach(ProcessHandle::destroy);
      maven.destroy();
    }
  }

  private static String firstLinesOf(Path log) throws IOException {
    return new String(Files.readAllBytes(log), UTF_8)
        .replaceAll("\\e\\[[\\d;]*m", "")
        .lines()
        .limit(SHOWN_LINES)
        .collect(joining("\n"));
  }
}
