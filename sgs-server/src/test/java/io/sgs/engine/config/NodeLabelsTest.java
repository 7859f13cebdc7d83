package io.sgs.engine.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class NodeLabelsTest {
  @Test
  void labelsAreSeparatedAsInAnyOtherList() {
    assertThat(NodeLabels.parse(" eu-1, us.east;large:GPU "))
        .containsExactly("eu-1", "us.east", "large", "GPU");
  }

  @Test
  void aLabelWithASpaceIsRefusedAndNotTakenForTwo() {
    assertThatThrownBy(() -> NodeLabels.parse("us east"))
        .hasMessageContaining("'us east' is no label");
  }
}
