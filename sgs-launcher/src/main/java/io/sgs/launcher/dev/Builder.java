package io.sgs.launcher.dev;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the game's classes come from. Only the loop's thread uses a builder. */
interface Builder {
  /** The files whose change calls for a new build, with the properties file among them. */
  FileStamp inputs();

  ChangeWatch.Quiet quiet();

  /** Brings the classes up to date, and returns the problems that kept it from doing so. */
  List<Problem> build() throws InterruptedException;

  /** Called when a build has gone live, and the developer is likely to be playing. */
  default void idle() {}

  /** The value for {@code sgs.app.classpath} after a build, or null to leave the game's own. */
  @Nullable String classPath();

  /** Completes the sentence "Watching ...". */
  String watched();
}
