package io.sgs.app.util;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.app.util.Models.Model;
import java.util.Random;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Long runs of the models, which are cheap without an engine. */
class MockModelTest {
  @RegisterExtension final MockManagers managers = new MockManagers();

  @ParameterizedTest
  @MethodSource("io.sgs.app.util.Models#all")
  <C> void behavesAsTheJdksAndLeavesNothingBehind(Model<C> model) {
    C ours = model.ours().get();
    C reference = model.reference().get();
    var ourRandom = new Random(1);
    var referenceRandom = new Random(1);
    for (int phase = 0; phase < 7; phase++) {
      boolean growing = phase % 2 == 0;
      for (int step = 0; step < 3000; step++) {
        assertThat(model.step().apply(ours, ourRandom, growing))
            .as("phase %d, step %d", phase, step)
            .isEqualTo(model.step().apply(reference, referenceRandom, growing));
      }
      assertThat(model.content().apply(ours)).isEqualTo(model.content().apply(reference));
    }

    managers.removeObject(ours);

    assertThat(managers.runTasks()).isGreaterThan(1);
    assertThat(managers.objects()).isZero();
  }
}
