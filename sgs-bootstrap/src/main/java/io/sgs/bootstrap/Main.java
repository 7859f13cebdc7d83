package io.sgs.bootstrap;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Picks each command's class path, JVM options and main class. */
public final class Main {
  private static final String USAGE =
      """
      Usage: sgs COMMAND

        dev [OPTION]... FILE        Build and serve a game, and change it live at each save.
        run [-Dkey=value]... FILE   Serve the game that a properties file describes.
        reload FILE                 Move the running server to the build now on its class path.
        config FILE                 Print each setting, and where its value came from.
        new [--update] NAME         Write the Maven project of a small game.
        types FILE [OUT]            Write a game's API as TypeScript, C# or JSON, or --check it.
        store COMMAND FILE          Back up, restore, recover, dump, count, check or copy a world.
        classpath                   Print the class path that a game compiles against.
        load ...                    Measure a server under load.
        bench ...                   Run the micro-benchmarks.
        simulate ...                Run the engine under seeded faults, and check its promises.
        version                     Print the versions of SGS and Java.
        help [COMMAND]              Show this, or a command's options.

      JAVA_HOME picks the Java. JAVA_OPTS adds JVM options, and wins over conf/jvm.options.
      """;
  private static final String LAUNCHER = "io.sgs.launcher.Main";
  private static final String SNOWMAN = "examples/snowman";
  private static final String SKIRMISH = "examples/skirmish";

  private final Path home;
  private final Installation installation;
  private final Handover handover = new Handover();
  private final List<String> userOptions =
      JvmOptions.split(System.getenv().getOrDefault("JAVA_OPTS", ""));

  private Main(Path home) {
    this.home = home;
    installation =
        Files.exists(home.resolve("lib/sgs-launcher.jar")) ? new Archive(home) : new Checkout(home);
  }

  /** The scripts name the folder above {@code bin} in the system property {@code sgs.home}. */
  public static void main(String[] args) throws InterruptedException {
    try {
      System.exit(new Main(Path.of(System.getProperty("sgs.home")).normalize()).run(List.of(args)));
    } catch (LaunchException e) {
      System.err.println("sgs: " + e.getMessage());
      System.exit(e.exitStatus);
    } catch (IOException e) {
      System.err.println("sgs: Cannot start (" + e + "). Check that file and its permissions.");
      System.exit(1);
    }
  }

  private int run(List<String> words) throws IOException, InterruptedException {
    if (words.isEmpty()) {
      System.err.print(USAGE);
      return 2;
    }
    String command = words.get(0);
    List<String> arguments = words.subList(1, words.size());
    return switch (command) {
      case "help" -> arguments.isEmpty() ? print(USAGE) : run(List.of(arguments.get(0), "--help"));
      case "-h", "--help" -> print(USAGE);
      case "classpath" ->
          asksForHelp(words) ? print(USAGE) : print(join(installation.serverClassPath()) + "\n");
      case "version", "--version" ->
          asksForHelp(words)
              ? print(USAGE)
              : launch(userOptions, installation.serverClassPath(), LAUNCHER, List.of("version"));
      // Some defaults follow the heap's size, so "config" gets the options that "run" gets.
      case "run", "config" ->
          launch(
              JvmOptions.forServer(home, userOptions, handover::share),
              installation.serverClassPath(SNOWMAN, SKIRMISH),
              LAUNCHER,
              words);
      case "dev" -> {
        // A first build takes a while, so the debugger's port is tried only after it.
        List<Path> classPath = installation.serverClassPath(SNOWMAN, SKIRMISH);
        var options = new ArrayList<>(JvmOptions.forServer(home, userOptions, handover::share));
        var usersOwn = new ArrayList<>(userOptions);
        usersOwn.addAll(JvmOptions.fromEnvironment().values());
        usersOwn.addAll(JvmOptions.linesOfFile(home));
        options.addAll(DebugPort.options(arguments, usersOwn));
        yield launch(options, classPath, LAUNCHER, words);
      }
      case "reload", "store", "types" ->
          launch(userOptions, installation.serverClassPath(SNOWMAN, SKIRMISH), LAUNCHER, words);
      case "new" ->
          launch(
              userOptions,
              installation.serverClassPath(
                  SNOWMAN, SKIRMISH, "sgs-bootstrap", "perf", "sgs-testkit"),
              LAUNCHER,
              words);
      case "load", "bench" ->
          launch(
              userOptions,
              installation.toolClassPath(SNOWMAN, SKIRMISH, "sgs-bootstrap", "perf"),
              "io.sgs.perf.Main",
              words);
      case "simulate" -> {
        var options = new ArrayList<>(List.of("-enableassertions:io.sgs...", "-XX:+UseSerialGC"));
        options.addAll(userOptions);
        yield launch(
            options,
            installation.toolClassPath("sgs-simulation"),
            "io.sgs.simulation.SimulateCommand",
            arguments);
      }
      default ->
          throw new LaunchException(
              "There is no command '%s'. Try 'sgs help'.".formatted(command), 2);
    };
  }

  /** Checks the words of a command that takes no arguments. */
  private static boolean asksForHelp(List<String> words) {
    if (words.size() > 1 && !List.of("-h", "--help").contains(words.get(1))) {
      throw new LaunchException(words.get(0) + " takes no arguments.", 2);
    }
    return words.size() > 1;
  }

  private int launch(
      List<String> options, List<Path> classPath, String mainClass, List<String> arguments)
      throws IOException, InterruptedException {
    var command = new ArrayList<String>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    if (Runtime.version().feature() >= 24) {
      command.add("--enable-native-access=ALL-UNNAMED");
    }
    command.add("-Dsgs.home=" + home);
    command.addAll(options);
    command.addAll(List.of("-cp", join(classPath), mainClass));
    command.addAll(arguments);
    return handover.to(command);
  }

  private static String join(List<Path> classPath) {
    return String.join(File.pathSeparator, classPath.stream().map(Path::toString).toList());
  }

  private static int print(String text) {
    System.out.print(text);
    return 0;
  }
}
