package io.sgs.testsupport;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Builds and runs the C# client's tests, which are one program for both .NET and Mono. */
public final class CSharp {
  public static final Path FOLDER = findFolder();

  private static boolean built;

  private CSharp() {}

  /** Whether a program is on the PATH. In CI, this fails the test if it is not. */
  public static boolean has(String program) {
    boolean found =
        Arrays.stream(System.getenv("PATH").split(File.pathSeparator, -1))
            .anyMatch(folder -> Files.isExecutable(Path.of(folder, program)));
    assertThat(found || !"true".equals(System.getenv("CI"))).as("CI has %s", program).isTrue();
    return found;
  }

  /**
   * Returns the command that runs the tests whose names start with these, or with none, all those
   * that need no server. If a program is missing the test is skipped, or fails in CI.
   *
   * @param runtime "dotnet" or "mono"
   */
  public static ProcessBuilder tests(String runtime, String... names)
      throws IOException, InterruptedException {
    require(runtime);
    buildOnce();
    String program = FOLDER.resolve("target/bin/Sgs.Tests/release/Sgs.Tests.dll").toString();
    return new ProcessBuilder(Stream.concat(Stream.of(runtime, program), Stream.of(names)).toList())
        .redirectErrorStream(true);
  }

  /** Runs a command of the .NET SDK that builds, leaving no build server behind. */
  public static String dotnet(Path folder, String... arguments)
      throws IOException, InterruptedException {
    require("dotnet");
    var command = new ProcessBuilder("dotnet").directory(folder.toFile());
    command.command().addAll(List.of(arguments));
    command.command().add("--disable-build-servers");
    command.environment().putAll(Map.of("DOTNET_CLI_TELEMETRY_OPTOUT", "1", "DOTNET_NOLOGO", "1"));
    // The lock is for test JVMs that run at once, since their builds share a folder.
    Path lock = Files.createDirectories(FOLDER.resolve("target")).resolve("build.lock");
    try (FileChannel file = FileChannel.open(lock, CREATE, WRITE)) {
      file.lock();
      return run(command);
    }
  }

  /** Returns what a command printed, which must succeed. */
  public static String run(ProcessBuilder command) throws IOException, InterruptedException {
    Process process = command.redirectErrorStream(true).start();
    try {
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      assertThat(process.waitFor()).as("the status of %s:%n%s", command.command(), output).isZero();
      return output;
    } finally {
      process.destroyForcibly();
    }
  }

  private static void require(String program) {
    assumeTrue(has(program), "Put " + program + " on the PATH to test the C# client.");
  }

  private static synchronized void buildOnce() throws IOException, InterruptedException {
    if (!built) {
      dotnet(FOLDER, "build", "Tests");
      built = true;
    }
  }

  private static Path findFolder() {
    return Stream.iterate(Path.of("").toAbsolutePath(), folder -> folder != null, Path::getParent)
        .map(folder -> folder.resolve("clients/csharp"))
        .filter(Files::isDirectory)
        .findFirst()
        .orElseThrow();
  }
}
