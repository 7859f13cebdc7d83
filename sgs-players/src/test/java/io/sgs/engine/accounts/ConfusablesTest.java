package io.sgs.engine.accounts;

import static org.assertj.core.api.Assertions.assertThat;

import com.ibm.icu.text.Normalizer2;
import com.ibm.icu.text.SpoofChecker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfusablesTest {
  private static final Path TABLE =
      Path.of("src/main/resources/io/sgs/engine/accounts/confusables.txt");

  private final SpoofChecker icu = new SpoofChecker.Builder().build();

  @Test
  void theTableIsIcus() throws IOException {
    Normalizer2 decomposition = Normalizer2.getNFDInstance();
    List<String> lines =
        IntStream.rangeClosed(0, Character.MAX_CODE_POINT)
            .mapToObj(Character::toString)
            .filter(decomposition::isNormalized)
            // ICU drops invisible characters, as VisibleNames has by then.
            .filter(each -> !icu.getSkeleton(each).equals(each) && !icu.getSkeleton(each).isEmpty())
            .map(
                each ->
                    (each + icu.getSkeleton(each))
                        .codePoints()
                        .mapToObj(Integer::toHexString)
                        .collect(Collectors.joining(" ")))
            .toList();
    Path fresh = Files.write(Path.of("target/confusables.txt"), lines);

    assertThat(Files.readAllLines(TABLE).equals(lines)).as("Copy %s to %s", fresh, TABLE).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"Bill", "B1l0m", "\u0412\u0456ll", "Zo\u00eb", "\ud835\udc00nn", "한글", "Ὀδυσσεύς"})
  void aSkeletonIsIcus(String name) {
    assertThat(Confusables.skeleton(name)).isEqualTo(icu.getSkeleton(name));
  }

  @ParameterizedTest
  @CsvSource({
    "Straße, STRASSE",
    "ΟΔΥΣΣΕΥΣ, οδυσσευς",
    "Мария, МАРИЯ",
    "R0BERT, Robert",
    "Adarn, Adam"
  })
  void namesThatDifferInCaseOrShapeShareAKey(String one, String other) {
    assertThat(DisplayNames.keys(one)).containsAnyElementsOf(DisplayNames.keys(other));
  }
}
