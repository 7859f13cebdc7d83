package io.sgs.acceptance;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A project's image, which Buildah builds and runs in a chroot, with no daemon. The user, volumes,
 * entry point and health check all come from the image, and so from the Dockerfile.
 */
final class ContainerImage {
  /**
   * A new container from the image.
   *
   * @param run the command line that runs a program in it, up to the program's name
   */
  record Container(ContainerImage image, String run) {
    /** Runs the entry point, with the image's own command. */
    Process start() throws IOException {
      JsonNode config = image.config;
      String command = run + words(config.get("Entrypoint"), 0) + words(config.get("Cmd"), 0);
      return Shell.start(image.folder, command, image.buildah);
    }

    String exec(String command) throws IOException, InterruptedException {
      return image.shell(run + command);
    }

    boolean isHealthy() throws IOException, InterruptedException {
      String check = run + words(image.config.at("/Healthcheck/Test"), 1);
      return image.shell(check + " && echo healthy || true").endsWith("healthy\n");
    }
  }

  private final Path folder;
  private final Map<String, String> buildah;
  private final JsonNode config;

  /** The image, its containers and its volumes are all kept in the folder. */
  ContainerImage(Path project, Path folder) throws IOException, InterruptedException {
    this.folder = Files.createDirectories(folder);
    Path storage =
        Files.writeString(
            folder.resolve("storage.conf"),
            """
            [storage]
            driver = "vfs"
            graphroot = "%1$s/images"
            runroot = "%1$s/run"
            """
                .formatted(folder));
    buildah =
        Map.of(
            "CONTAINERS_STORAGE_CONF", storage.toString(),
            "BUILDAH_ISOLATION", "chroot",
            "TMPDIR", folder.toString());
    Path script = Path.of("src/test/resources/build-image.sh").toAbsolutePath();
    Shell.run(project, "bash " + quote(script) + quote(folder.resolve("base")), buildah);
    config =
        new ObjectMapper()
            .readTree(shell("buildah inspect --type image game"))
            .at("/Docker/config");
  }

  /**
   * Volumes outlive a container. As in Docker, a new one is a copy of the image's folder, and so
   * has its owner.
   */
  Container create(List<String> variables, Path secret) throws IOException, InterruptedException {
    String name = shell("buildah from --pull-never game").strip();
    var options = new ArrayList<String>();
    for (var volume : config.path("Volumes").properties()) {
      String path = volume.getKey();
      shell("[ -d .%1$s ] || cp -a \"$(buildah mount %2$s)%1$s\" .".formatted(path, name));
      options.add("--volume=" + folder + path + ":" + path);
    }
    options.add("--volume=%s:/run/secrets/%s:ro".formatted(secret, secret.getFileName()));
    variables.forEach(variable -> options.add("--env=" + variable));
    return new Container(
        this,
        "buildah run "
            + options.stream().map(ContainerImage::quote).collect(joining())
            + name
            + " ");
  }

  /** The process that an engine signals, which lies under a few of Buildah's own. */
  static ProcessHandle firstProcess(Process buildah) throws IOException {
    ProcessHandle process = buildah.toHandle();
    while (Files.readString(Path.of("/proc/" + process.pid(), "cmdline")).startsWith("buildah")) {
      process = process.children().findAny().orElseThrow();
    }
    return process;
  }

  private String shell(String command) throws IOException, InterruptedException {
    return Shell.run(folder, command, buildah);
  }

  private static String words(JsonNode array, int skipped) {
    return array.valueStream().skip(skipped).map(word -> quote(word.asText())).collect(joining());
  }

  private static String quote(Object word) {
    return "'" + word.toString().replace("'", "'\\''") + "' ";
  }
}
