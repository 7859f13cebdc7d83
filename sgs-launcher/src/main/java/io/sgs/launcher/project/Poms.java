package io.sgs.launcher.project;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;

/** Reads SGS's own poms, so that a game builds on the same libraries and plugins as its server. */
final class Poms {
  /** The version is empty for a library that gets it from a bom. */
  private record Library(
      String group, String artifact, String version, String type, String classifier) {}

  /** {@code parent.xml} takes a game's versions of these off the class path of its tests. */
  private static final Set<String> PINNED_IN_TESTS = Set.of("guava", "jackson-databind");

  /**
   * Netty's bom gives the QUIC library of each of these platforms the scope "runtime". That would
   * copy them, and much of Netty, to a game's own libraries, unless the game's pom names them.
   */
  private static final List<String> QUIC_PLATFORMS =
      List.of("linux-x86_64", "linux-aarch_64", "osx-x86_64", "osx-aarch_64", "windows-x86_64");

  private final Checkout checkout;
  private final Element root;
  private final List<Element> managed;

  Poms(Checkout checkout) throws IOException {
    this.checkout = checkout;
    this.root = read(checkout.poms());
    this.managed = find(root, "dependencyManagement", "dependencies", "dependency");
  }

  /** The parts of {@code parent.xml}, which a game compiles and runs its tests with. */
  Map<String, String> gameSections() throws IOException {
    var dependencies = new ArrayList<>(jars(Checkout.ALL));
    // Jackson's core is left to follow its databind, so that a game which names one gets both.
    libraries(Checkout.SERVER_AND_TEST_KIT).stream()
        .filter(library -> !library.artifact().equals("jackson-core"))
        .forEach(library -> dependencies.add(dependency(library, "provided")));
    for (String platform : QUIC_PLATFORMS) {
      var quic = new Library("io.netty", "netty-codec-native-quic", "", "", platform);
      dependencies.add(dependency(quic, "provided"));
    }
    dependencies.add(
        dependency(new Library("org.junit.jupiter", "junit-jupiter", "", "", ""), "test"));
    var sections = new HashMap<>(sections(dependencies));
    sections.put(
        "pinned",
        libraries(Checkout.SERVER).stream()
            .filter(library -> PINNED_IN_TESTS.contains(library.artifact()))
            .map(library -> dependency(library, "").indent(12).stripTrailing())
            .collect(Collectors.joining("\n")));
    return sections;
  }

  /** The parts of {@code server.xml}, which collects the server's own class path. */
  Map<String, String> serverSections() throws IOException {
    var dependencies = new ArrayList<>(jars(Checkout.SERVER));
    libraries(Checkout.SERVER).forEach(library -> dependencies.add(dependency(library, "runtime")));
    return sections(dependencies);
  }

  /** The server's libraries as Gradle names them, one on each line. */
  String coordinates() throws IOException {
    var lines = new StringBuilder();
    for (Library library : libraries(Checkout.SERVER)) {
      String version = library.version().isEmpty() ? bomVersion(library) : library.version();
      lines.append(String.join(":", library.group(), library.artifact(), version));
      lines.append(library.classifier().isEmpty() ? "" : ":" + library.classifier()).append('\n');
    }
    return lines.toString();
  }

  private Map<String, String> sections(List<String> dependencies) {
    return Map.of(
        "boms",
        boms()
            .map(bom -> dependency(bom, "import").indent(6).stripTrailing())
            .collect(Collectors.joining("\n")),
        "dependencies",
        String.join("", dependencies).indent(4).stripTrailing(),
        "plugins",
        plugins());
  }

  private Stream<Library> boms() {
    return managed.stream()
        .filter(entry -> text(entry, "scope").equals("import"))
        .map(this::library);
  }

  private String bomVersion(Library library) {
    return boms()
        .filter(bom -> bom.group().equals(library.group()))
        .findFirst()
        .orElseThrow()
        .version();
  }

  private List<String> jars(List<String> modules) {
    return modules.stream()
        .map(
            module ->
                element(
                    "dependency",
                    "groupId",
                    "io.sgs",
                    "artifactId",
                    module,
                    "version",
                    text(root, "version"),
                    "scope",
                    "system",
                    "systemPath",
                    "${sgs.jars}/" + module + ".jar"))
        .toList();
  }

  private Set<Library> libraries(List<String> modules) throws IOException {
    var poms = new ArrayList<>(List.of(root));
    for (String module : modules) {
      poms.add(read(checkout.poms().resolve(module)));
    }
    var all = new LinkedHashSet<Library>();
    for (Element pom : poms) {
      for (Element used : find(pom, "dependencies", "dependency")) {
        if (!text(used, "groupId").equals("io.sgs") && !text(used, "scope").equals("test")) {
          all.add(library(used));
        }
      }
    }
    return all;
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

  private Library library(Element used) {
    String group = text(used, "groupId");
    String artifact = text(used, "artifactId");
    Element versioned =
        managed.stream()
            .filter(entry -> text(entry, "groupId").equals(group))
            .filter(entry -> text(entry, "artifactId").equals(artifact))
            .findFirst()
            .orElse(used);
    return new Library(
        group, artifact, version(versioned), text(used, "type"), text(used, "classifier"));
  }

  private static String dependency(Library library, String scope) {
    return element(
        "dependency",
        "groupId",
        library.group(),
        "artifactId",
        library.artifact(),
        "version",
        library.version(),
        "type",
        library.type(),
        "classifier",
        library.classifier(),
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
