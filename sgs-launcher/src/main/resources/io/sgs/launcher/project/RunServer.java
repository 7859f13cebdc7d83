package {{package}};

import io.sgs.launcher.Main;

/**
 * Serves the game as the IDE has just compiled it. Run or debug it with the project's folder as the
 * working directory. It lies among the tests so that it has their class path, and is not shipped.
 */
public class RunServer {
  public static void main(String[] args) {
    Main.main(
        new String[] {
          "run",
          // The game is on this JVM's own class path, so target/lib need not exist.
          "-Dsgs.app.classpath=",
          // A transaction may wait at a breakpoint, and that is no stall.
          "-Dsgs.task.timeout=1 h",
          "-Dsgs.health.timeout=1 h",
          "app.properties"
        });
  }
}
