package io.sgs.acceptance.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** A file of promises, one to a line, which may only grow. */
record ApiRecord(Path file, boolean recording) {
  void check(Collection<String> present) throws IOException {
    assertThat(present).as("what was found for %s", file).isNotEmpty();
    Set<String> recorded = new TreeSet<>(Files.exists(file) ? Files.readAllLines(file) : List.of());
    Set<String> now = new TreeSet<>(present);
    List<String> lost = recorded.stream().filter(line -> !now.contains(line)).toList();
    List<String> added = now.stream().filter(line -> !recorded.contains(line)).toList();
    Set<String> recordedTypes = recorded.stream().map(ApiRecord::type).collect(Collectors.toSet());

    refuse(lost, "Users rely on these lines of %s, which are gone or changed. Bring them back");
    refuse(
        added.stream()
            .filter(line -> JavaApi.isAbstractMethod(line) && recordedTypes.contains(type(line)))
            .toList(),
        "Users implement the types of %s, and would lack these methods. Give each a default");
    if (recording) {
      Files.writeString(file, String.join("\n", now) + "\n");
    } else {
      refuse(
          added,
          "These are not in %s. Hide them, or promise them for good with"
              + " 'mvn test -Dquick -Dtest=ApiRecordTest -DrecordApi=true'");
    }
  }

  private void refuse(List<String> lines, String advice) {
    if (!lines.isEmpty()) {
      throw new AssertionError(advice.formatted(file) + ":\n  " + String.join("\n  ", lines));
    }
  }

  private static String type(String line) {
    return line.replaceFirst(":.*", "");
  }
}
