package io.sgs.perf.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.reflect.ClassPath;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class SharedClassesTest {
  @Test
  void classesThatRunOnOtherReleasesUseNoPrivateClassOfTheEngine() throws IOException {
    assertThat(ClassPath.from(Release.class.getClassLoader()).getResources())
        .filteredOn(resource -> resource.getResourceName().matches(Release.SHARED_CLASSES))
        .isNotEmpty()
        .filteredOn(SharedClassesTest::usesEngine)
        .isEmpty();
  }

  private static boolean usesEngine(ClassPath.ResourceInfo resource) {
    try {
      return resource.asCharSource(ISO_8859_1).read().contains("io/sgs/engine/");
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }
}
