package io.sgs.engine.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.engine.store.Space;
import io.sgs.engine.testing.Journal;
import io.sgs.engine.testing.TestLink;
import io.sgs.engine.testing.TestWorld;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.AbstractThrowableAssert;
import org.junit.jupiter.api.AfterEach;

/** Gives each test a world on a fake clock, and fails it if game code failed unexpectedly. */
abstract class InManualWorld {
  TestWorld world = TestWorld.manual();

  @AfterEach
  void closeWorld() {
    world.close();
    assertThat(world.failures()).isEmpty();
  }

  void startOverWith(String... settings) {
    world.close();
    world = TestWorld.manual(settings);
  }

  /** Logs a player in, and takes the acceptance. */
  TestLink enter(String name) {
    TestLink link = world.login(name);
    assertThat(link.next()).isEqualTo("accepted");
    return link;
  }

  List<String> journal() {
    return Journal.of(world);
  }

  /** Expects exactly one failure to have been reported since the last such call. */
  AbstractThrowableAssert<?, Throwable> assertFailureOf(String what) {
    assertThat(world.failures()).hasSize(1);
    TestWorld.Failure failure = world.failures().remove(0);
    assertThat(failure.what()).contains(what);
    return assertThat(failure.cause());
  }

  /** How many records there are of each kind that sessions, channels and tasks leave. */
  Map<Space, Integer> records() {
    world.run(Journal::create);
    var counts = new EnumMap<Space, Integer>(Space.class);
    for (Space space : EnumSet.complementOf(EnumSet.of(Space.CLASS, Space.META))) {
      counts.put(space, world.count(space));
    }
    return counts;
  }
}
