package io.sgs.engine.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.regex.Matcher;
import org.junit.jupiter.api.Test;

class ConfigurationPageTest {
  private static final Path PAGE = Path.of("../docs/reference/configuration.md");

  @Test
  void thePageMatchesTheDeclarations() throws IOException {
    var settings = new StringBuilder("| Key | Default | Meaning | Allowed |\n|---|---|---|---|\n");
    var aliases = new StringBuilder("| Darkstar's key | Ours |\n|---|---|\n");
    for (Setting<?> setting : Settings.all()) {
      settings.append(
          "| `%s` | %s | %s | %s |\n"
              .formatted(
                  setting.key(),
                  setting.defaultDescription(),
                  setting.meaning(),
                  setting.allowed().replace("|", "\\|")));
      setting
          .aliases()
          .forEach(alias -> aliases.append("| `%s` | `%s` |\n".formatted(alias, setting.key())));
    }
    String expected = fill(fill(Files.readString(PAGE), "settings", settings), "aliases", aliases);
    if (Boolean.getBoolean("rewriteDocs")) {
      Files.writeString(PAGE, expected);
    }
    assertThat(Files.readString(PAGE))
        .withFailMessage(
            "docs/reference/configuration.md is out of date. Run this test with -DrewriteDocs.")
        .isEqualTo(expected)
        .contains(settings, aliases);
  }

  @Test
  void theManualListsEveryKeyOfANamedIssuer() throws IOException {
    assertThat(Files.readString(PAGE.resolveSibling("authentication.md")))
        .contains(
            Settings.JWT_ISSUERS.allOf("NAME").stream()
                .flatMap(setting -> setting.allKeys().stream())
                .map(key -> "`" + key + "`")
                .toList());
  }

  @Test
  void noKeyIsDeclaredTwice() {
    var keys = new ArrayList<String>();
    for (Setting<?> setting : Settings.all()) {
      keys.addAll(setting.allKeys());
    }
    assertThat(keys).doesNotHaveDuplicates();
  }

  private static String fill(String page, String section, CharSequence table) {
    return page.replaceFirst(
        "(?s)(<!-- " + section + ":.*?-->\n).*?(<!-- end -->)",
        "$1\n" + Matcher.quoteReplacement(table.toString()) + "\n$2");
  }
}
