package io.sgs.perf.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import com.google.common.io.Resources;
import io.sgs.perf.process.LoadFailure;
import io.sgs.perf.process.ShutdownHooks;
import io.sgs.perf.process.TempFolder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The Colyseus baseline: its scripts, and the packages that npm installs beside them once. */
public final class Colyseus {
  /** The key, in a {@link ServerSpec}'s properties, of how many rooms to open. */
  public static final String ROOMS_KEY = "rooms";

  private static final List<String> FILES =
      List.of(
          "package.json", "server.js", "games.js", "probe.js", "skirmish.js", "skirmish-state.js");
  private static final String FIX =
      " --against colyseus needs npm, which installs Node.js 22 for it.";

  /** The games that its scripts have. */
  public enum Game {
    NONE,
    ECHO,
    FANOUT,
    ROOMS;

    /** No channel sets the size of an echo's room, and a large room spreads its cost thinly. */
    public int roomSize(int channelSize) {
      return this == ECHO ? 1000 : channelSize;
    }
  }

  private Colyseus() {}

  /** Does nothing if this version is in the cache already. */
  public static void install(Consumer<String> say) {
    Path home = home();
    if (Files.isDirectory(home)) {
      return;
    }
    say.accept("Installing Colyseus from npm into " + home);
    try (var staging = new TempFolder(Files.createDirectories(requireNonNull(home.getParent())))) {
      for (String file : FILES) {
        Files.write(staging.path().resolve(file), resource(file));
      }
      runNpm(staging.path(), "install", "--ignore-scripts", "--no-package-lock");
      // Only this package may run its script, which fetches Node.js for this platform.
      runNpm(staging.path(), "rebuild", "node");
      // Whole or not at all, so that an interrupted install is not taken for a finished one.
      Files.move(staging.path(), home, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      if (!Files.isDirectory(home)) {
        throw new LoadFailure("Cannot install Colyseus: " + e.getMessage() + "." + FIX, e);
      }
    }
  }

  private static void runNpm(Path folder, String... arguments) throws IOException {
    List<String> command = new ArrayList<>(List.of("npm", "--no-audit", "--no-fund"));
    command.addAll(List.of(arguments));
    Process npm =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    Runnable stop = ShutdownHooks.register(npm::destroy);
    try {
      String output = new String(npm.getInputStream().readAllBytes(), UTF_8);
      if (npm.onExit().join().exitValue() != 0) {
        throw new LoadFailure(
            "npm could not install Colyseus." + FIX + " It said:\n" + output.strip());
      }
    } finally {
      stop.run();
    }
  }

  static ProcessBuilder command(ServerSpec spec) {
    var node =
        new ProcessBuilder(
            home().resolve("node_modules/node/bin/node").toString(),
            "--expose-gc",
            home().resolve("server.js").toString(),
            spec.baselineGame(),
            requireNonNull(spec.properties().get(ROOMS_KEY)),
            requireNonNull(spec.properties().get("sgs.net.address")));
    node.environment().put("NODE_ENV", "production");
    return node;
  }

  private static Path home() {
    Hasher version = Hashing.sha256().newHasher();
    FILES.forEach(file -> version.putBytes(resource(file)));
    String given = System.getenv("XDG_CACHE_HOME");
    Path cache =
        given == null || given.isEmpty()
            ? Path.of(System.getProperty("user.home"), ".cache")
            : Path.of(given);
    return cache.resolve("sgs").resolve("colyseus-" + version.hash().toString().substring(0, 12));
  }

  private static byte[] resource(String file) {
    try {
      return Resources.toByteArray(Resources.getResource(Colyseus.class, "colyseus/" + file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
