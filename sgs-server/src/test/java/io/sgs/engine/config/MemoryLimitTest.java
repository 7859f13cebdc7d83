package io.sgs.engine.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Properties;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The defaults are fixed when a JVM starts, so each case starts one. */
class MemoryLimitTest {
  /** Prints the three defaults that live outside the heap, in MiB. */
  public static void main(String[] arguments) {
    var none = new Properties();
    System.out.printf(
        "%d %d %d",
        Settings.STORE_CACHE.from(none) >> 20,
        Settings.OUTBOX_BUDGET.from(none) >> 20,
        Settings.NET_PARTIAL_BUDGET.from(none) >> 20);
  }

  @ParameterizedTest
  @CsvSource({"256m, 96m, 8 8 8", "512m, 512m, 8 8 8", "1g, 256m, 64 64 32"})
  void memoryOutsideTheHeapFitsWhatTheHeapLeaves(String ram, String heap, String expected)
      throws Exception {
    Process jvm =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:MaxRAM=" + ram,
                "-Xmx" + heap,
                "-XX:+UseG1GC",
                "-cp",
                System.getProperty("java.class.path"),
                MemoryLimitTest.class.getName())
            .start();

    assertThat(jvm.inputReader().readLine()).isEqualTo(expected);
  }
}
