package io.sgs.launcher.reload;

import static io.sgs.launcher.reload.Deployment.ask;
import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.engine.runtime.ThreadedPlatform;
import io.sgs.engine.testing.LineClient;
import io.sgs.engine.testing.Warnings;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Replaced builds leave memory, and those that cannot are reported. */
@Tag("slow")
class LeakedBuildsTest {
  private static final String CLEAN =
      """
      record Input() {}
      static class Hall extends Room<Input> { @Synced int count; protected void tick(Tick tick) { count++; } }
      static class Beat implements Task, Serializable { public void run() {} }
      static class Call implements Job<String> {
        public String run(String key) { return key; }
        public void succeeded(String key) {}
        public void failed(Throwable cause) {}
      }
      public void started(Properties settings) {
        Rooms.named("hall", Hall::new);
        AppContext.getTaskManager().schedulePeriodicTask(new Beat(), 0, 50);
        AppContext.getManager(Jobs.class).submit(new Call());
        // leak
      }
      static Object answer(String text) { return 0; }
      """;

  @TempDir Path folder;

  @Test
  void onlyTheBuildsThatTheGameHoldsAreReported() throws Exception {
    try (var warnings = new Warnings(Class.forName("io.sgs.engine.boot.RetiredBuilds"));
        var server = new Deployment(folder, CLEAN, "sgs.admin.port=0", "sgs.web.port=0");
        LineClient ann = server.logIn()) {
      var clean = new ArrayList<WeakReference<ClassLoader>>();
      for (int i = 0; i < 3; i++) {
        clean.add(new WeakReference<>(server.node.config().classLoader()));
        assertThat(ask(ann, "hello")).isEqualTo("0");
        server.node.reload();
      }
      server.reload(
          CLEAN.replace("// leak", "new Thread(() -> pass(\"end\"), \"weather\").start();"));
      String withThread = server.node.build();
      server.reload(
          CLEAN.replace("// leak", "io.sgs.launcher.reload.Deployment.KEPT.add(G.class);"));
      String withReference = server.node.build();
      server.reload(CLEAN);

      var patience = new ThreadedPlatform(getClass().getClassLoader());
      BooleanSupplier settled =
          () -> {
            System.gc();
            return warnings.lines().size() >= 2
                && clean.stream().allMatch(loader -> loader.refersTo(null));
          };
      assertThat(patience.await(settled, Duration.ofSeconds(60)))
          .as("%s", warnings.lines())
          .isTrue();
      assertThat(warnings.lines())
          .satisfiesExactly(
              line -> assertThat(line).contains(withThread, "weather"),
              line -> assertThat(line).contains(withReference, "heap dump"));
    }
  }
}
