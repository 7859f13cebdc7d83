package io.sgs.engine.contract;

import static io.sgs.engine.testing.Scripts.data;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.app.ManagedObjectRemoval;
import io.sgs.app.NameNotBoundException;
import io.sgs.app.ObjectNotFoundException;
import io.sgs.engine.testing.Cell;
import io.sgs.engine.testing.Journal;
import io.sgs.engine.testing.TestWorld;
import java.io.Serializable;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RemovalTest extends InManualWorld {
  private interface Hook extends Serializable {
    void removing(Object self);
  }

  private record Hooked(Hook hook) implements ManagedObjectRemoval, Serializable {
    @Override
    public void removingObject() {
      hook.removing(this);
    }
  }

  @Test
  void theHookRunsFirstWhileTheObjectIsUsableAndEvenIfItWasNeverStored() {
    world.run(
        () ->
            data()
                .setBinding(
                    "a",
                    new Hooked(self -> Journal.add("usable " + (data().getBinding("a") == self)))));
    world.run(
        () -> {
          data().removeObject(data().getBinding("a"));
          data().removeObject(new Hooked(self -> Journal.add("never stored")));
        });
    assertThat(journal()).containsExactly("usable true", "never stored");
  }

  @Test
  void anObjectWhoseHookThrowsOrRemovesItAgainStays() {
    world.run(
        () -> {
          data().setBinding("again", new Hooked(self -> data().removeObject(self)));
          data().setBinding("throws", new Hooked(self -> data().getBinding("missing")));
        });
    world.run(
        () -> {
          assertThatThrownBy(() -> data().removeObject(data().getBinding("again")))
              .isInstanceOf(IllegalStateException.class);
          assertThatThrownBy(() -> data().removeObject(data().getBinding("throws")))
              .isInstanceOf(NameNotBoundException.class);
        });
    assertThat(world.call(() -> List.of(data().getBinding("again"), data().getBinding("throws"))))
        .hasOnlyElementsOfType(Hooked.class);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aRemovedObjectIsGoneByEveryRouteAtOnce(boolean storedEarlier) {
    TestWorld.Action create =
        () -> Cell.bind("holder", 0).content = data().createReference(Cell.bind("a", 1));
    if (storedEarlier) {
      world.run(create);
    }
    world.run(
        () -> {
          if (!storedEarlier) {
            create.run();
          }
          Cell gone = Cell.named("a");
          data().removeObject(gone);
          assertNotFound(
              () -> data().removeObject(gone),
              () -> data().markForUpdate(gone),
              () -> data().createReference(gone),
              () -> data().getObjectId(gone),
              () -> data().setBinding("b", gone));
          assertUnreachable();
        });
    world.run(RemovalTest::assertUnreachable);
    world.restart();
    world.run(RemovalTest::assertUnreachable);
  }

  @Test
  void nothingCascadesAndADanglingReferenceIsKept() {
    world.run(
        () -> {
          Cell.bind("a", 1).content = data().createReference(Cell.bind("child", 2));
          Cell.bind("holder", 0).content = data().createReference(Cell.named("a"));
        });
    world.run(() -> data().removeObject(Cell.named("a")));
    world.run(() -> Cell.named("holder").value = Cell.named("child").value);
    assertThat(world.call(() -> Cell.named("holder").value)).isEqualTo(2);
    world.run(RemovalTest::assertUnreachable);
  }

  private static void assertUnreachable() {
    assertNotFound(
        () -> Cell.named("a"),
        () -> data().getBindingForUpdate("a"),
        () -> Cell.named("holder").reference().get(),
        () -> Cell.named("holder").reference().getForUpdate());
  }

  private static void assertNotFound(Runnable... operations) {
    for (Runnable operation : operations) {
      assertThatThrownBy(operation::run).isInstanceOf(ObjectNotFoundException.class);
    }
  }
}
