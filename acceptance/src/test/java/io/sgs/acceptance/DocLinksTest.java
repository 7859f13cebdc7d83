package io.sgs.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.acceptance.commands.Manual;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Follows every link of README.md and docs/ that stays in the repository. */
class DocLinksTest {
  private static final Pattern CODE = Pattern.compile("(?s)```.*?```");
  private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)#?([^)]*)\\)");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)");

  @Test
  void everyLinkLeadsToAFileAndAHeading() throws IOException {
    assertThat(brokenLinks(Path.of(".."))).isEmpty();
  }

  /** The {@code root} is the repository, or an unpacked archive. */
  static List<String> brokenLinks(Path root) throws IOException {
    var broken = new ArrayList<String>();
    for (String name : Manual.pages()) {
      Path page = root.resolve(name);
      for (MatchResult link : find(LINK, page)) {
        Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
        if (!Files.exists(target) || !(link.group(2).isEmpty() || has(target, link.group(2)))) {
          broken.add(name + " " + link.group());
        }
      }
    }
    return broken;
  }

  private static boolean has(Path page, String anchor) throws IOException {
    return find(HEADING, page).stream()
        .map(heading -> heading.group(1).toLowerCase(Locale.ROOT))
        .anyMatch(title -> title.replaceAll("[^\\w -]", "").replace(' ', '-').equals(anchor));
  }

  private static List<MatchResult> find(Pattern pattern, Path page) throws IOException {
    return pattern.matcher(CODE.matcher(Files.readString(page)).replaceAll("")).results().toList();
  }
}
