package io.sgs.launcher.project;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;

/** Reads SGS's own poms, so that a game builds on the same libraries and plugins as its server. */
final class ParentPom {
  private final Checkout checkout;
  private final Element root;
  private final List<Element> managed;

  ParentPom(Checkout checkout) throws IOException {
    this.checkout = checkout;
    this.root = read(checkout.poms());
    this.managed = find(root, "dependencyManagement", "dependencies", "dependency");
  }

  /** The parts of the template {@code parent.xml}. */
  Map<String, String> sections() throws IOException {
    return Map.of("boms", boms(), "dependencies", dependencies(), "plugins", plugins());
  }

  private String boms() {
    return managed.stream()
        .filter(entry -> text(entry, "scope").equals("import"))
        .map(bom -> library(bom, "import").indent(6).stripTrailing())
        .collect(Collectors.joining("\n"));
  }

  private String dependencies() throws IOException {
    var all = new LinkedHashSet<String>();
    for (Path jar : checkout.jars()) {
      String file = String.valueOf(jar.getFileName());
      all.add(
          element(
              "dependency",
              "groupId",
              "io.sgs",
              "artifactId",
              file.replace(".jar", ""),
              "version",
              text(root, "version"),
              "scope",
              "system",
              "systemPath",
              "${sgs.jars}/" + file));
    }
    var poms = new ArrayList<>(List.of(root));
    for (String module : Checkout.MODULES) {
      poms.add(read(checkout.poms().resolve(module)));
    }
    for (Element pom : poms) {
      for (Element used : find(pom, "dependencies", "dependency")) {
        if (!text(used, "groupId").equals("io.sgs") && !text(used, "scope").equals("test")) {
          all.add(library(used, "provided"));
        }
      }
    }
    all.add(
        element(
            "dependency",
            "groupId",
            "org.junit.jupiter",
            "artifactId",
            "junit-jupiter",
            "scope",
            "test"));
    return String.join("", all).indent(4).stripTrailing();
  }

  private String plugins() {
    return find(root, "build", "pluginManagement", "plugins", "plugin").stream()
        .map(
            plugin ->
                element(
                    "plugin",
                    "groupId",
                    text(plugin, "groupId"),
                    "artifactId",
                    text(plugin, "artifactId"),
                    "version",
                    version(plugin)))
        .collect(Collectors.joining())
        .indent(8)
        .stripTrailing();
  }

  /** A library that has no entry of its own in the root pom gets its version from a bom. */
  private String library(Element used, String scope) {
    String group = text(used, "groupId");
    String artifact = text(used, "artifactId");
    Element versioned =
        managed.stream()
            .filter(entry -> text(entry, "groupId").equals(group))
            .filter(entry -> text(entry, "artifactId").equals(artifact))
            .findFirst()
            .orElse(used);
    return element(
        "dependency",
        "groupId",
        group,
        "artifactId",
        artifact,
        "version",
        version(versioned),
        "type",
        text(used, "type"),
        "classifier",
        text(used, "classifier"),
        "scope",
        scope);
  }

  private String version(Element entry) {
    String version = text(entry, "version");
    return version.startsWith("${")
        ? text(root, "properties", version.substring(2, version.length() - 1))
        : version;
  }

  /** Takes names and values in turn, and leaves out the empty values. */
  private static String element(String name, String... children) {
    var xml = new StringBuilder("<" + name + ">\n");
    for (int i = 0; i < children.length; i += 2) {
      if (!children[i + 1].isEmpty()) {
        xml.append("  <%1$s>%2$s</%1$s>\n".formatted(children[i], children[i + 1]));
      }
    }
    return xml + "</" + name + ">\n";
  }

  private static String text(Element parent, String... path) {
    return find(parent, path).stream().map(Element::getTextContent).findFirst().orElse("").strip();
  }

  private static List<Element> find(Element parent, String... path) {
    List<Element> found = List.of(parent);
    for (String name : path) {
      found = found.stream().flatMap(element -> children(element, name).stream()).toList();
    }
    return found;
  }

  private static List<Element> children(Element parent, String name) {
    NodeList nodes = parent.getChildNodes();
    return IntStream.range(0, nodes.getLength())
        .mapToObj(nodes::item)
        .filter(node -> node.getNodeName().equals(name))
        .map(Element.class::cast)
        .toList();
  }

  private static Element read(Path module) throws IOException {
    try {
      return DocumentBuilderFactory.newInstance()
          .newDocumentBuilder()
          .parse(module.resolve("pom.xml").toFile())
          .getDocumentElement();
    } catch (ParserConfigurationException | SAXException unreadable) {
      throw new IOException(unreadable);
    }
  }
}
