package io.sgs.simulation.check;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.simulation.history.Attempt;
import io.sgs.simulation.history.Cause;
import io.sgs.simulation.history.Entry;
import io.sgs.simulation.history.Frame;
import io.sgs.simulation.history.Op;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Each test starts from a history that is right, and adds one thing that is wrong. */
class CheckerTest {
  private static final Frame HELLO = new Frame(Frame.Kind.MESSAGE, "", "hello");
  private static final Frame BYE = new Frame(Frame.Kind.MESSAGE, "", "bye");

  private final List<Entry> history = new ArrayList<>();
  private int build = 1;

  CheckerTest() {
    add(new Entry.Began(false, false), new Entry.Opened(1, "ann"));
    commit(new Cause.Login(1), new Op.Write("gold", "1"));
    add(new Entry.Received(1, Frame.of(Frame.Kind.ACCEPTED)));
  }

  @Test
  void aLostUpdateIsFound() {
    commit(new Cause.Boot(), new Op.Read("gold", "1"), new Op.Write("gold", "2"));
    assertWrong("commit order gives 2", () -> commit(new Cause.Boot(), new Op.Read("gold", "1")));
  }

  @Test
  void aPhantomIsFound() {
    commit(new Cause.Boot(), new Op.NextName("a", "gold"), new Op.Write("bread", "1"));
    assertWrong(
        "commit order gives bread", () -> commit(new Cause.Boot(), new Op.NextName("a", "gold")));
  }

  @Test
  void aTornViewIsFoundEvenInAnAttemptThatNeverCommits() {
    assertWrong("No serial order", () -> attempt(new Cause.Boot(), new Op.Total("bank", 9, 10)));
  }

  @Test
  void aReplyBeforeItsCommitIsFound() {
    attempt(new Cause.Boot(), new Op.Send(1, "hello", true));
    assertWrong("no durable commit", () -> add(new Entry.Received(1, HELLO)));
  }

  @Test
  void onlyAnUnreliableMessageMayBeLeftOut() {
    commit(new Cause.Boot(), new Op.Send(1, "hello", false), new Op.Send(1, "bye", true));
    add(new Entry.Received(1, BYE));
    commit(new Cause.Boot(), new Op.Send(1, "hello", true), new Op.Send(1, "bye", true));
    assertWrong("commit order gives MESSAGE hello", () -> add(new Entry.Received(1, BYE)));
  }

  @Test
  void aReplyThatNeverComesIsFound() {
    commit(new Cause.Boot(), new Op.Send(1, "hello", true));
    assertWrong("never got", () -> add(new Entry.Settled()));
  }

  @Test
  void aBroadcastToOneWhoHasLeftIsFound() {
    commit(
        new Cause.Boot(),
        new Op.Join("hall", 1),
        new Op.Leave("hall", 1),
        new Op.Broadcast("hall", 0, "hi", true));
    add(new Entry.Received(1, new Frame(Frame.Kind.JOINED, "hall", "")));
    add(new Entry.Received(1, new Frame(Frame.Kind.LEFT, "hall", "")));
    assertWrong(
        "no durable commit",
        () -> add(new Entry.Received(1, new Frame(Frame.Kind.CHANNEL_MESSAGE, "hall", "hi"))));
  }

  @Test
  void onlyAMessageThatTheGameFailedMayBePassedOver() {
    for (int number = 1; number <= 4; number++) {
      add(new Entry.Sent(1, number, null, true, 0));
    }
    attempt(new Cause.Message(1, 1), new Op.Fail());
    commit(new Cause.Message(1, 2));
    assertWrong("was lost", () -> commit(new Cause.Message(1, 4)));
  }

  @Test
  void aMessageHandledTwiceIsFound() {
    add(new Entry.Sent(1, 1, null, true, 0));
    commit(new Cause.Message(1, 1));
    assertWrong("handled twice", () -> commit(new Cause.Message(1, 1)));
  }

  @Test
  void aTaskThatCommitsTwiceIsFound() {
    commit(new Cause.Boot(), new Op.Schedule(9, false, 0, 0));
    Attempt twin = attempt(new Cause.TaskRun(9, 0));
    commit(new Cause.TaskRun(9, 0));
    assertWrong("ran twice", () -> add(new Entry.Committed(twin)));
  }

  @Test
  void aTaskThatRunsEarlyIsFound() {
    commit(new Cause.Boot(), new Op.Schedule(9, false, 0, 50));
    commit(new Cause.TaskRun(9, 0));
    assertWrong("50 ms early", () -> commit(new Cause.TaskRun(9, 1)));
  }

  @Test
  void aTaskThatNeverRunsIsFound() {
    commit(new Cause.Boot(), new Op.Schedule(9, true, 0, 0));
    assertWrong("never committed", () -> add(new Entry.Settled()));
  }

  @Test
  void aJobThatCallsBackTwiceIsFound() {
    commit(new Cause.Boot(), new Op.Submit(9, "key"));
    add(new Entry.JobCalled(9, "key", true), new Entry.JobCalled(9, "key", true));
    commit(new Cause.JobDone(9, true));
    assertWrong("twice", () -> commit(new Cause.JobDone(9, true)));
  }

  @Test
  void aJobCalledBeforeItIsDurableIsFound() {
    attempt(new Cause.Boot(), new Op.Submit(9, "key"));
    assertWrong("durable", () -> add(new Entry.JobCalled(9, "key", true)));
  }

  @Test
  void overlappingSessionsOfOnePlayerAreFound() {
    add(new Entry.Opened(2, "ann"));
    assertWrong("before the game heard the end", () -> commit(new Cause.Login(2)));
  }

  @Test
  void aSessionThatOutlivesItsConnectionIsFound() {
    add(new Entry.Closed(1));
    assertWrong("No progress", () -> add(new Entry.Settled()));
  }

  @Test
  void aSessionRemovedWithoutItsCallbackIsFound() {
    assertWrong("without its disconnected call", () -> add(new Entry.Swept(1)));
  }

  @Test
  void aGapAcrossAResumeIsFound() {
    logInResumable();
    commit(new Cause.Dropped(2), new Op.Send(2, "hello", true));
    commit(new Cause.Resumed(2), new Op.Send(2, "bye", true));
    add(new Entry.Received(2, Frame.of(Frame.Kind.RESUMED)));
    assertWrong("commit order gives MESSAGE hello", () -> add(new Entry.Received(2, BYE)));
  }

  @Test
  void aMessageConfirmedBeforeItsCommitIsFound() {
    logInResumable();
    add(
        new Entry.Sent(2, 1, null, false, 0),
        new Entry.Sent(2, 2, null, true, 0),
        new Entry.Sent(2, 3, null, true, 0));
    commit(new Cause.Message(2, 2));
    add(new Entry.Confirmed(2, 2));
    assertWrong("was lost", () -> add(new Entry.Confirmed(2, 3)));
  }

  @Test
  void twoDropsInARowAreFound() {
    logInResumable();
    commit(new Cause.Dropped(2));
    assertWrong("dropped twice", () -> commit(new Cause.Dropped(2)));
  }

  @Test
  void aGracePeriodThatRanWhileTheServerWasDownIsFound() {
    logInResumable();
    commit(new Cause.Dropped(2));
    add(new Entry.Down(100, 5000), new Entry.Dismissed(2, 5900));
    assertWrong("turned away", () -> add(new Entry.Dismissed(2, 5800)));
  }

  @Test
  void aNewLoginExplainsOnlyTheEndOfADroppedSession() {
    logInResumable();
    add(new Entry.Opened(3, "bob"));
    assertWrong("no limit, kick or new login", () -> commit(new Cause.Disconnect(2, false)));
  }

  @Test
  void aLoneServerMayNotEndAResumedSessionForAnEarlierLogin() {
    logInResumable();
    commit(new Cause.Dropped(2));
    add(new Entry.Opened(3, "bob"));
    commit(new Cause.Resumed(2));
    assertWrong("no limit, kick or new login", () -> commit(new Cause.Disconnect(2, false)));
  }

  @Test
  void inAClusterALoginThatFoundASessionDroppedMayEndItAfterItsResume() {
    history.set(0, new Entry.Began(true, false));
    logInResumable();
    commit(new Cause.Dropped(2));
    add(new Entry.Opened(3, "bob"));
    commit(new Cause.Resumed(2));
    commit(new Cause.Disconnect(2, false));
    assertThat(Checker.check(history)).isEmpty();
  }

  @Test
  void aLoginAfterAResumeDoesNotExplainTheSessionsEnd() {
    history.set(0, new Entry.Began(true, false));
    logInResumable();
    commit(new Cause.Dropped(2));
    commit(new Cause.Resumed(2));
    add(new Entry.Opened(3, "bob"));
    assertWrong("no limit, kick or new login", () -> commit(new Cause.Disconnect(2, false)));
  }

  @Test
  void theOldBuildCommitsNothingAfterTheNewOnesStartUp() {
    Attempt old = attempt(new Cause.Boot());
    add(new Entry.Reloading(false));
    build++;
    commit(new Cause.StartUp());
    assertWrong("Build 1 committed while build 2 served", () -> add(new Entry.Committed(old)));
  }

  @Test
  void aRefusedBuildsStartUpNeverCommits() {
    add(new Entry.Reloading(false), new Entry.ReloadRefused("It was too slow."));
    assertWrong("after its refusal", () -> commit(new Cause.StartUp()));
  }

  private void logInResumable() {
    add(
        new Entry.ResumeLimits(1000, 10_000, 10_000),
        new Entry.Opened(2, "bob"),
        new Entry.OptedIn(2, 0));
    commit(new Cause.Login(2));
    add(new Entry.Received(2, Frame.of(Frame.Kind.ACCEPTED)));
  }

  private void assertWrong(String message, Runnable step) {
    assertThat(Checker.check(history)).isEmpty();
    step.run();
    assertThat(Checker.check(history).orElseThrow().message()).contains(message);
  }

  private Attempt attempt(Cause cause, Op... ops) {
    var attempt = new Attempt(history.size(), cause, build, 0, 0, List.of(ops));
    add(new Entry.Attempted(attempt));
    return attempt;
  }

  private void commit(Cause cause, Op... ops) {
    add(new Entry.Committed(attempt(cause, ops)));
  }

  private void add(Entry... entries) {
    history.addAll(List.of(entries));
  }
}
