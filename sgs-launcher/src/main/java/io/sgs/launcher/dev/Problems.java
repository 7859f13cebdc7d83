package io.sgs.launcher.dev;

import com.google.common.base.Ascii;
import com.google.common.base.Throwables;
import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.sgs.launcher.dev.Problem.Kind;
import io.sgs.launcher.dev.Problem.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps the problems that pages show, and prints each new one. Any thread may use it. */
final class Problems {
  static final int MAX_KEPT = 20;
  static final int MAX_TEXT_CHARS = 8000;

  /**
   * @param build the id of the build that was serving, or "" during a boot
   */
  record Entry(long id, Problem problem, String build) {}

  private final Project project;
  private final Consumer<String> terminal;

  @GuardedBy("this")
  private final List<Entry> entries = new ArrayList<>();

  @GuardedBy("this")
  private long lastId;

  Problems(Project project, Consumer<String> terminal) {
    this.project = project;
    this.terminal = terminal;
  }

  /** Says why the latest save is not serving, in place of the reasons for the save before it. */
  synchronized void refuse(List<Problem> reasons) {
    entries.removeIf(entry -> entry.problem.kind() != Kind.EXCEPTION);
    for (Problem reason : reasons.subList(0, Math.min(reasons.size(), MAX_KEPT))) {
      keep(reason, "");
    }
  }

  /** An exception that repeats itself is kept once, so that a page can dismiss it. */
  void thrown(String what, Throwable failure, String build) {
    Problem problem = describe(Kind.EXCEPTION, what + " " + summaryOf(failure), failure);
    synchronized (this) {
      if (entries.stream().noneMatch(old -> old.build.equals(build) && repeats(problem, old))) {
        keep(problem, build);
      }
    }
  }

  /** Messages name players and times, so only exceptions with no place are told apart by them. */
  private static boolean repeats(Problem problem, Entry earlier) {
    return earlier.problem.kind() == Kind.EXCEPTION
        && Objects.equals(problem.place(), earlier.problem.place())
        && (problem.place() != null || problem.message().equals(earlier.problem.message()));
  }

  Problem describe(Kind kind, String message, @Nullable Throwable cause) {
    try {
      return cause == null
          ? new Problem(kind, message, null, null)
          : new Problem(
              kind, message, project.placeOf(cause), Throwables.getStackTraceAsString(cause));
    } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError unprintable) {
      return new Problem(kind, message, null, null);
    }
  }

  /** A game's exception may fail in getMessage, as when that follows a managed reference. */
  private static String summaryOf(Throwable failure) {
    try {
      return failure.toString();
    } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError unprintable) {
      return failure.getClass().getName();
    }
  }

  @GuardedBy("this")
  private void keep(Problem whole, String build) {
    Place place = whole.place();
    var problem =
        new Problem(
            whole.kind(),
            cut(whole.message()),
            place == null || place.source() == null
                ? place
                : new Place(place.file(), place.line(), cut(place.source())),
            whole.stack() == null ? null : cut(whole.stack()));
    if (entries.size() == MAX_KEPT) {
      // An exception never pushes out the reason why a save is not serving.
      Entry oldest =
          entries.stream()
              .filter(entry -> entry.problem.kind() == Kind.EXCEPTION)
              .findFirst()
              .orElse(null);
      if (oldest == null) {
        return;
      }
      entries.remove(oldest);
    }
    entries.add(new Entry(++lastId, problem, build));
    print(problem);
  }

  private static String cut(String text) {
    return Ascii.truncate(text, MAX_TEXT_CHARS, "...");
  }

  /** Terminals and IDEs make a link of "file:line". */
  private void print(Problem problem) {
    Place place = problem.place();
    String where = place == null ? "" : place.file() + ":" + place.line() + ": ";
    // Later lines are indented, so that a player's text in an exception cannot pass for ours.
    String text = (where + problem.message()).replaceAll("\\R", "\n    ");
    String source = place == null ? null : place.source();
    terminal.accept(source == null ? text : text + "\n    " + source.strip());
  }

  /** Returns what to give {@link #clear}, if the build that is about to be tried is good. */
  synchronized long mark() {
    return lastId;
  }

  /** Keeps only what the new build has thrown, which it may have done before this call. */
  synchronized void clear(long mark, String newBuild) {
    entries.removeIf(
        entry -> entry.id <= mark || !(entry.build.isEmpty() || entry.build.equals(newBuild)));
  }

  synchronized boolean offersFreshWorld() {
    return entries.stream().anyMatch(entry -> entry.problem.kind() == Kind.WORLD);
  }

  synchronized List<Entry> all() {
    return List.copyOf(entries);
  }
}
