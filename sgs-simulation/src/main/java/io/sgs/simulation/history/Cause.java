package io.sgs.simulation.history;

/** The callback that an attempt ran in. */
public sealed interface Cause {
  record Boot() implements Cause {}

  /** A reload's call of {@code started}, in rehearsal or for real. */
  record StartUp() implements Cause {}

  record Login(int connection) implements Cause {}

  record Message(int connection, int number) implements Cause {}

  record Dropped(int connection) implements Cause {}

  record Resumed(int connection) implements Cause {}

  record Disconnect(int connection, boolean graceful) implements Cause {}

  /** Runs are counted from 0, by the stored task itself. */
  record TaskRun(long task, int run) implements Cause {}

  record JobDone(long job, boolean succeeded) implements Cause {}

  record RoomTask(long room, long task) implements Cause {}

  record RoomClosed(long room) implements Cause {}
}
