package io.sgs.acceptance.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.reflect.ClassPath;
import io.sgs.acceptance.Shell;
import io.sgs.perf.game.EchoGame;
import io.sgs.perf.scenario.Scenarios;
import io.sgs.server.SgsServer;
import io.sgs.testsupport.CSharp;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Holds all that is public to its record in api/. See docs/internals/releasing.md. */
class ApiRecordTest {
  private static final String WIRE = "sgs-protocol/src/main/java/io/sgs/wire/";
  private static final String ENGINE = "sgs-server/src/main/java/io/sgs/engine/";

  @Test
  void java() throws IOException {
    String packages = find("<private.packages>(.*)<", "pom.xml").get(0);
    List<String> hidden = new ArrayList<>(List.of("io.sgs.acceptance.", "io.sgs.testsupport."));
    Splitter.on(',').split(packages).forEach(name -> hidden.add(name + "."));
    List<String> lines =
        classes()
            .filter(type -> hidden.stream().noneMatch(type.getName()::startsWith))
            .flatMap(type -> JavaApi.linesOf(type.load()).stream())
            .toList();

    assertThat(lines)
        .as("public signatures that name private types")
        .noneMatch(line -> hidden.stream().anyMatch(line::contains));
    check("java", lines);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void browser() throws Exception {
    Shell.require("node", "../node_modules/.bin/tsc");
    check("browser", Shell.run(Path.of("."), "node src/test/js/exports.js").lines().toList());
  }

  @Test
  @Tag("slow")
  void csharp() throws Exception {
    check("csharp", matches("^(Sgs\\..*)", CSharp.run(CSharp.tests("dotnet", "ApiChecks"))));
  }

  /** The numbers that name each message. The transcripts in conformance/ hold their layouts. */
  @Test
  void wire() throws IOException {
    String constant = "static final int (%s = \\w+);";
    var lines = new ArrayList<String>();
    for (var source :
        List.of(
            List.of("opcode", "\\w+", WIRE + "Opcodes.java"),
            List.of("login", "(?:FEATURE_\\w+|OLDEST_VERSION)", WIRE + "Frames.java"),
            List.of("reconnect", "VERSION_\\w+", WIRE + "ResumeFrames.java"),
            List.of(
                "room",
                "(?:HELLO|INPUT|WELCOME|STATE|EVENTS|LEFT|UNREACHABLE|VERSION)",
                "sgs-rooms/src/main/java/io/sgs/wire/rooms/Packets.java"))) {
      find(constant.formatted(source.get(1)), source.get(2))
          .forEach(line -> lines.add(source.get(0) + " " + line));
    }
    check("wire", lines);
  }

  /** ConfigurationPageTest holds that page to the declarations. */
  @Test
  void settings() throws IOException {
    var lines =
        new ArrayList<>(
            find("^\\| `((?:com\\.sun\\.)?sgs\\.\\S+)` \\|", "docs/reference/configuration.md"));
    find("getProperty\\(\"(\\w+)\"", "sgs-client/src/main/java")
        .forEach(key -> lines.add("SimpleClient " + key));
    check("settings", lines);
  }

  @Test
  void commands() throws IOException {
    var lines = new ArrayList<String>();
    find("^ {8}([a-z]+) .*  [A-Z].*\\.$", "sgs-bootstrap/src/main/java/io/sgs/bootstrap/Main.java")
        .forEach(name -> lines.add("sgs " + name));
    Scenarios.ALL.forEach(scenario -> lines.add("sgs load " + scenario.name()));
    classes()
        .filter(type -> type.getName().matches(".*(Main|Command|Options)"))
        .<Class<?>>map(ClassPath.ClassInfo::load)
        .filter(type -> type.isAnnotationPresent(Command.class))
        .filter(type -> type.getAnnotation(Command.class).name().startsWith("sgs"))
        .forEach(type -> addCommand(CommandSpec.forAnnotatedObject(type), lines));
    check("commands", lines);
  }

  private static void addCommand(CommandSpec command, List<String> lines) {
    if (command.usageMessage().hidden()) {
      return;
    }
    lines.add(command.qualifiedName());
    for (OptionSpec option : command.options()) {
      if (option.hidden()) {
        continue;
      }
      for (String name : option.names()) {
        lines.add(
            command.qualifiedName() + " " + name + (option.arity().max() > 0 ? " VALUE" : ""));
      }
    }
    command.subcommands().values().forEach(below -> addCommand(below.getCommandSpec(), lines));
  }

  /** Routes are cases of a switch, so the paths are read from the source. */
  @Test
  void routes() throws IOException {
    var lines = new ArrayList<String>();
    find("\"(/sgs/[\\w/-]+)\"", ENGINE + "web").forEach(path -> lines.add("web " + path));
    find("\"(/(?!proc/)[\\w/-]+)\"", ENGINE + "admin").forEach(path -> lines.add("admin " + path));
    check("routes", lines);
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, disabledReason = "Other systems lack a metric.")
  void metrics(@TempDir Path data) throws IOException {
    var settings = new Properties();
    settings.setProperty("sgs.app.name", "Echo");
    settings.setProperty("sgs.app.listener", EchoGame.class.getName());
    settings.setProperty("sgs.app.root", data.toString());
    settings.setProperty("sgs.net.address", "127.0.0.1");
    settings.setProperty("sgs.net.port", "0");
    settings.setProperty("sgs.admin.port", "0");
    try (var server = SgsServer.start(settings);
        InputStream page =
            URI.create("http://127.0.0.1:" + server.adminPort() + "/metrics")
                .toURL()
                .openStream()) {
      String text = new String(page.readAllBytes(), UTF_8);
      var lines = new ArrayList<>(matches("^# TYPE (sgs_.*)", text));
      lines.addAll(matches("^(sgs_\\w+\\{(?!le=).*\\}) ", text));
      check("metrics", lines);
    }
  }

  private static void check(String name, List<String> lines) throws IOException {
    new ApiRecord(Path.of("../api", name + ".txt"), Boolean.getBoolean("recordApi")).check(lines);
  }

  private static Stream<ClassPath.ClassInfo> classes() throws IOException {
    return ClassPath.from(ApiRecordTest.class.getClassLoader())
        .getTopLevelClassesRecursive("io.sgs")
        .stream();
  }

  /** The first group of each match in a file, or in the files below a folder. */
  private static List<String> find(String pattern, String place) throws IOException {
    var found = new ArrayList<String>();
    try (Stream<Path> files = Files.walk(Path.of("..", place))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        found.addAll(matches(pattern, Files.readString(file)));
      }
    }
    return found;
  }

  private static List<String> matches(String pattern, String text) {
    return Pattern.compile(pattern, Pattern.MULTILINE)
        .matcher(text)
        .results()
        .map(match -> match.group(1))
        .toList();
  }
}
