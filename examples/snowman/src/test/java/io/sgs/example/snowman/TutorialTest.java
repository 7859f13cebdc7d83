package io.sgs.example.snowman;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

/** What docs/reference/tutorial.md tells its reader to expect. */
class TutorialTest extends GameFixture {
  private void serve(String step) {
    server.set("sgs.app.listener", "io.sgs.example.snowman.tutorial." + step);
  }

  /** Returns what the watcher hears of the tutorial's cheat. */
  private List<String> cheat() {
    List<Human> humans = login("ann", "cheat");
    assertThat(humans.get(0).hear()).endsWith("all: ADDMOB 2 16.0 16.0 0 1 cheat");
    humans.get(1).send("MOVEME", new Point(16, 40), new Point(28, 40));
    humans.get(1).link.logout();
    return humans.get(0).hear();
  }

  @Test
  void step1CountsVisitorsAcrossRestarts() {
    serve("Step1");
    assertThat(server.login("ann").reason()).isEqualTo("No snow yet. You are visitor 1.");
    server.crash();
    server.start();
    assertThat(server.login("ann").reason()).isEqualTo("No snow yet. You are visitor 2.");
  }

  @Test
  void step2LetsOneSnowmanWalk() {
    serve("Step2");
    Human ann = login("ann").get(0);
    ann.expect("NEWGAME 1 default_map", "ADDMOB 1 16.0 48.0 0 0 ann", "READY");
    ann.send("HELLO");
    assertThat(ann.hear()).singleElement().asString().startsWith("WELCOME 1 hill");
    ann.send("READY");
    ann.send("MOVEME", ann.at, RED_HOME);
    ann.expect("STARTGAME", "MOVEMOB 1 16.0 48.0 16.0 53.3");
  }

  @Test
  void aPageThatComesBackToAnEarlyStepLogsInAgain() {
    serve("Step3");
    var page = server.loginResumable("ann");
    server.restart();
    page.resume();
    assertThat(page.reason()).contains("Log in again");
  }

  @Test
  void step3BelievesACheat() {
    serve("Step3");
    assertThat(cheat()).containsExactly("all: MOVEMOB 2 16.0 40.0 28.0 40.0", "all: REMOVEMOB 2");
  }

  @Test
  void step4HaltsIt() {
    serve("Step4");
    assertThat(cheat()).containsExactly("all: STOPMOB 2 16.0 16.0", "all: REMOVEMOB 2");
  }
}
