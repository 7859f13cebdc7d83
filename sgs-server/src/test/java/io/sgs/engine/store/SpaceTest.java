package io.sgs.engine.store;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SpaceTest {
  @Test
  void noTwoSpacesShareATag() {
    assertThat(Space.values()).extracting(space -> (char) space.tag).doesNotHaveDuplicates();
  }
}
