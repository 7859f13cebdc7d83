package io.sgs.perf.server;

import io.sgs.perf.process.LoadFailure;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A server's JVM options, put together as {@code bin/sgs run} does. */
public final class JvmOptions {
  private static final Pattern COLLECTOR =
      Pattern.compile("-XX:\\+Use(Serial|Parallel|G1|Z|Shenandoah|Epsilon)GC");

  private JvmOptions() {}

  /** Returns those of conf/jvm.options, then the heap, then the user's. */
  public static List<String> of(@Nullable String heap, List<String> user) {
    List<String> chosen = new ArrayList<>();
    if (heap != null) {
      chosen.add("-Xmx" + heap);
    }
    chosen.addAll(user);
    String home = System.getProperty("sgs.home");
    return merge(home == null ? "" : read(Path.of(home, "conf", "jvm.options")), chosen);
  }

  /** A later option wins, but the JVM refuses two collectors or a heap that starts too large. */
  static List<String> merge(String file, List<String> chosen) {
    boolean hasCollector = chosen.stream().anyMatch(COLLECTOR.asMatchPredicate());
    boolean hasHeap = chosen.stream().anyMatch(option -> option.startsWith("-Xmx"));
    String withoutComments = file.replace("\uFEFF", "").replaceAll("(?m)(^|\\s)#.*", " ");
    List<String> options = new ArrayList<>();
    for (String option : withoutComments.split("\\s+", -1)) {
      boolean givesWay =
          (hasCollector && COLLECTOR.matcher(option).matches())
              || (hasHeap && option.startsWith("-Xms"))
              || (option.equals("-XX:+UseTransparentHugePages") && !hasHugePages());
      if (!option.isEmpty() && !givesWay) {
        options.add(option);
      }
    }
    options.addAll(chosen);
    return options;
  }

  private static boolean hasHugePages() {
    String modes = read(Path.of("/sys/kernel/mm/transparent_hugepage/enabled"));
    return modes.contains("[always]") || modes.contains("[madvise]");
  }

  private static String read(Path file) {
    try {
      return Files.exists(file) ? new String(Files.readAllBytes(file), StandardCharsets.UTF_8) : "";
    } catch (IOException e) {
      throw new LoadFailure("Cannot read " + file + ": " + e.getMessage(), e);
    }
  }
}
