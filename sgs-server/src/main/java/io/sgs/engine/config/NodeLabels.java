package io.sgs.engine.config;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import java.util.List;
import java.util.regex.Pattern;

/** The rules for the labels by which a game chooses among nodes. */
public final class NodeLabels {
  private static final int MAX_LABELS = 32;
  private static final Pattern LABEL = Pattern.compile("[A-Za-z0-9._-]{1,64}");

  private NodeLabels() {}

  static List<String> parse(String text) {
    List<String> labels =
        Splitter.onPattern("[,:;]").trimResults().omitEmptyStrings().splitToList(text);
    if (labels.size() > MAX_LABELS) {
      throw new IllegalArgumentException("A node has at most " + MAX_LABELS + " labels.");
    }
    labels.forEach(NodeLabels::checked);
    return labels;
  }

  /** Returns the label, or throws {@link IllegalArgumentException}. */
  public static String checked(String label) {
    if (!LABEL.matcher(requireNonNull(label, "label")).matches()) {
      throw new IllegalArgumentException(
          "'%s' is no label. A label has 1 to 64 ASCII letters, digits, dots, hyphens or underscores."
              .formatted(Ascii.truncate(label, 80, "...")));
    }
    return label;
  }
}
