package io.sgs.testkit;

import static io.sgs.testkit.Bazaar.BAGS;
import static io.sgs.testkit.Bazaar.STALLS;
import static io.sgs.testkit.Bazaar.session;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.app.AppContext;
import io.sgs.records.Events;
import io.sgs.records.MapKind;
import io.sgs.records.Mirror;
import io.sgs.records.MirrorListener;
import io.sgs.records.MirroredMap;
import io.sgs.testkit.Bazaar.Cry;
import io.sgs.testkit.Bazaar.Ware;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class MirrorsTest {
  @RegisterExtension final TestServer server = TestServer.of(Bazaar.class).rerunningTransactions();

  private final List<String> heard = new ArrayList<>();

  @Test
  void aSubscriberGetsASnapshotAndThenOnlyWhatChanges() {
    TestPlayer ann = watch("ann");
    TestPlayer bob = server.login("bob");
    fill("a", 2);
    server.run(() -> STALLS.map("a").subscribe(session("ann")));
    assertHeard(ann, "+0", "+1", "ready", "2 and 0");

    server.run(
        () -> {
          MirroredMap<Ware> stall = STALLS.map("a");
          stall.put("0", Ware.of("old"));
          stall.put("1", Ware.of("newer"));
          stall.put("1", Ware.of("newest"));
        });
    assertThat(ann.takeTexts())
        .containsExactly(
            """
            {"mirror":"stall","map":"a","entries":[["1",{"label":"newest","sizes":[]}]],"end":true}""");
    assertThat(bob.takeTexts()).isEmpty();
  }

  @Test
  void aMistypedKindIsRefusedWithTheDeclaredAndTheStoredNames() {
    MapKind<Ware> undeclared = MapKind.of("bag2", Ware.class);
    for (MapKind<Ware> kind : List.of(BAGS, undeclared)) {
      server.run(() -> kind.map("a").put("k", Ware.of("old")));
    }
    TestPlayer ann = server.login("ann");

    assertThat(ann.mirror(STALLS).entries()).isEmpty();
    assertThat(ann.mirror(undeclared).entries()).isEmpty();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ann.mirror(MapKind.of("bagg", Ware.class)))
        .withMessageContainingAll("'bagg'", "are: bag, bag2, stall.");
  }

  @Test
  void aTransactionArrivesAsOneOverMapsAndMessages() {
    TestPlayer ann = watch("ann");
    TestPlayer bob = server.login("bob");
    server.run(
        () -> {
          STALLS.switchTo(session("ann"), "a");
          STALLS.switchTo(session("bob"), "a");
          BAGS.switchTo(session("ann"), "ann");
        });
    assertHeard(ann, "ready", "0 and 0");
    server.run(
        () -> {
          Events.send("ann", new Cry("before"));
          for (String key : List.of("x", "y", "z")) {
            STALLS.map("a").put(key, Ware.of("é".repeat(20_000)));
          }
          STALLS.map("a").send(new Cry("between"));
          BAGS.map("ann").put("coin", Ware.of("gold"));
        });

    assertHeard(ann, "+x", "+y", "+z", "3 and 1");
    assertThat(ann.takeEvents(Cry.class)).containsExactly(new Cry("before"), new Cry("between"));
    assertThat(bob.mirror(STALLS).size()).isEqualTo(3);
  }

  @Test
  void aLargeSnapshotWaitsToBeAskedForAndOutlivesWritesAndACrash() {
    TestPlayer ann = server.loginResumable("ann");
    fill("a", 1000);
    server.run(() -> STALLS.map("a").subscribe(session("ann")));
    server.advance(Duration.ofSeconds(1));
    server.crash();
    server.start();
    assertThat(ann.mirror(STALLS).size()).isEqualTo(128);
    assertThat(ann.mirror(STALLS).isReady()).isFalse();

    server.run(
        () -> {
          STALLS.map("a").remove("0");
          STALLS.map("a").remove("999");
          STALLS.map("a").put("", Ware.of("behind"));
          STALLS.map("a").put("998", Ware.of("ahead"));
        });
    ann.resume();

    assertThat(ann.mirror(STALLS).isReady()).isTrue();
    assertThat(ann.mirror(STALLS).entries())
        .hasSize(999)
        .isEqualTo(server.call(() -> STALLS.map("a").entries()));
  }

  @Test
  void aChangeOfZoneIsOneStepAndEndsTheOldSnapshot() {
    TestPlayer ann = server.login("ann");
    fill("large", 300);
    fill("small", 1);
    server.run(() -> STALLS.switchTo(session("ann"), "large"));
    server.run(
        () -> {
          STALLS.map("large").put("late", Ware.of("secret"));
          STALLS.map("small").put("gone", Ware.of("secret"));
          STALLS.map("small").remove("gone");
          STALLS.switchTo(session("ann"), "small");
        });
    server.run(() -> STALLS.map("large").put("later", Ware.of("secret")));
    ann.send("{\"id\":1,\"request\":\"sgs/more\"}");

    List<Message> sent = ann.takeMessages();
    assertThat(sent.toString()).doesNotContain("secret", "gone", "\"99\"");
    ann.link().putBack(sent);
    assertThat(ann.mirror(STALLS).entries()).containsOnlyKeys("0");
    assertThat(ann.mirror(STALLS).maps()).containsExactly("small");
  }

  @Test
  void aKeyThatMovesBetweenTwoMapsInViewJustChanges() {
    TestPlayer ann = watch("ann");
    fill("a", 1);
    server.run(() -> STALLS.switchTo(session("ann"), "a", "b"));
    assertHeard(ann, "+0", "ready", "1 and 0");

    server.run(
        () -> {
          STALLS.map("a").remove("0");
          STALLS.map("b").put("0", Ware.of("moved"));
        });
    assertHeard(ann, "~0", "1 and 0");
    ann.logout();
    assertHeard(ann, "-0", "0 and 0");
  }

  @Test
  void anyKeyTravelsAndAValueCannotBeChangedBehindTheMapsBack() {
    TestPlayer ann = server.login("ann");
    List<String> keys = List.of("", ";", "__proto__", "\"\\\n", "\ud83d", "😀", "\0".repeat(1000));
    server.run(
        () -> {
          MirroredMap<Ware> stall = STALLS.map("\0".repeat(1000));
          var sizes = new ArrayList<>(List.of(1));
          keys.forEach(key -> stall.put(key, new Ware("x".repeat(49_000), sizes)));
          sizes.add(2);
          assertThatThrownBy(() -> stall.get("").sizes().add(3))
              .isInstanceOf(UnsupportedOperationException.class);
          assertThatIllegalArgumentException()
              .isThrownBy(() -> stall.put("k".repeat(1001), Ware.of("")));
          assertThatIllegalArgumentException()
              .isThrownBy(() -> stall.put("k", Ware.of("x".repeat(50_000))));
          stall.subscribe(session("ann"));
        });

    assertThat(ann.mirror(STALLS).entries()).containsOnlyKeys(keys);
    assertThat(ann.mirror(STALLS).get("").sizes()).containsExactly(1);
  }

  @Test
  void deletingAMapAndLeavingFreeAllThatTheyStored() {
    int before = server.objectCount();
    TestPlayer ann = server.login("ann");
    fill("a", 300);
    server.run(() -> STALLS.switchTo(session("ann"), "a"));
    server.run(
        () -> {
          STALLS.map("a").put("last", Ware.of("words"));
          STALLS.map("a").delete();
          STALLS.map("a").put("first", Ware.of("again"));
          assertThat(STALLS.map("a").entries()).containsOnlyKeys("first");
          STALLS.map("a").delete();
        });
    assertThat(ann.mirror(STALLS).maps()).isEmpty();
    ann.logout();

    assertThat(server.objectCount()).isEqualTo(before);
    assertThat(
            server.call(() -> Optional.ofNullable(AppContext.getDataManager().nextBoundName(null))))
        .isEmpty();
  }

  @Test
  void subscriptionsThatAFailedGoodbyeLeftAreSweptAfterABoot() {
    fill("a", 1);
    int before = server.objectCount();
    TestPlayer clumsy = server.login("clumsy");
    server.run(() -> STALLS.switchTo(session("clumsy"), "a"));
    assertThatThrownBy(clumsy::logout).isInstanceOf(AssertionError.class);
    assertThat(server.objectCount()).isEqualTo(before + 1);

    server.restart();
    server.advance(Duration.ofSeconds(10));
    assertThat(server.objectCount()).isEqualTo(before);
  }

  private void fill(String id, int entries) {
    server.run(
        () -> IntStream.range(0, entries).forEach(i -> STALLS.map(id).put("" + i, Ware.of("old"))));
  }

  private TestPlayer watch(String name) {
    TestPlayer player = server.login(name);
    Mirror<Ware> stall = player.mirror(STALLS);
    Mirror<Ware> bag = player.mirror(BAGS);
    stall.listen(
        new MirrorListener<Ware>() {
          @Override
          public void added(String key, Ware value) {
            heard.add("+" + key);
          }

          @Override
          public void changed(String key, Ware value, Ware previous) {
            heard.add("~" + key);
          }

          @Override
          public void removed(String key, Ware previous) {
            heard.add("-" + key);
          }

          @Override
          public void ready() {
            heard.add("ready");
          }

          @Override
          public void updated() {
            heard.add(stall.size() + " and " + bag.size());
          }
        });
    return player;
  }

  private void assertHeard(TestPlayer player, String... calls) {
    player.mirror(STALLS);
    assertThat(heard).containsExactly(calls);
    heard.clear();
  }
}
