package io.sgs.engine.config;

import static com.google.common.net.InetAddresses.forString;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.StringReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigTest {
  private static final String REQUIRED = "sgs.app.name=Test\nsgs.app.listener=a.Game\n";

  private final Properties overrides = new Properties();
  private Path folder;

  @BeforeEach
  void useRealFolder(@TempDir Path temporary) throws IOException {
    folder = temporary.toRealPath();
  }

  @Test
  void onlyTheNameAndListenerAreRequired() throws IOException {
    Config config = load("");
    assertThat(config.get(Settings.APP_ROOT)).isEqualTo(folder.resolve("data"));
    assertThat(config.get(Settings.STORE_SYNC)).isTrue();
    assertThat(config.get(Settings.NET_READ_BUFFER)).isEqualTo(2048);
    assertThat(config.get(Settings.AUTHENTICATORS)).isEmpty();
    assertThat(config.acceptors())
        .containsExactly(
            new AcceptorConfig(
                "main",
                new InetSocketAddress("0.0.0.0", 62964),
                "io.sgs.protocol.darkstar.DarkstarProtocol",
                false,
                false));
    assertThat(folder.resolve("data")).doesNotExist();
    assertThatThrownBy(() -> loadBytes("sgs.app.name=Test".getBytes(UTF_8)))
        .hasMessageStartingWith("sgs.app.listener is not set.");
  }

  @ParameterizedTest
  @CsvSource({
    "UTF-8,false",
    "UTF-8,true",
    "UTF-16LE,true",
    "UTF-16LE,false",
    "UTF-16BE,true",
    "UTF-16BE,false",
    "UTF-32LE,true",
    "ISO-8859-1,false"
  })
  void aFileReadsTheSameHoweverItWasSaved(String charset, boolean mark) throws IOException {
    for (String lineEnd : List.of("\n", "\r\n", "\r", " \t\r\n", "\u00a0\n")) {
      String text =
          (mark ? "\ufeff" : "")
              + String.join(
                  lineEnd,
                  "sgs.app.name = Café",
                  "sgs.app.listener:a.Game",
                  "sgs.app.services=a.One,\\",
                  "  a.Two",
                  "sgs.login.replace=TRUE",
                  "seats=4",
                  "");
      Config config = loadBytes(text.getBytes(Charset.forName(charset)));
      assertThat(config.get(Settings.APP_NAME)).isEqualTo("Café");
      assertThat(config.get(Settings.SERVICES)).containsExactly("a.One", "a.Two");
      assertThat(config.get(Settings.LOGIN_REPLACES)).isTrue();
      assertThat(config.properties()).containsEntry("seats", "4");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "8192",
        "8k",
        "8K",
        "8 KiB",
        "8kb",
        "8\u00a0KB",
        "8192 bytes",
        "\"8k\"",
        "0.0078125 MiB"
      })
  void sizesTakeUnits(String size) throws IOException {
    assertThat(load("sgs.net.read.buffer.size=" + size).get(Settings.NET_READ_BUFFER))
        .isEqualTo(8192);
  }

  @ParameterizedTest
  @ValueSource(strings = {"90000", "90000ms", "90 s", "90 Seconds", "1.5m", "1.5 min"})
  void timesTakeUnits(String time) throws IOException {
    assertThat(load("sgs.login.timeout=" + time).get(Settings.LOGIN_TIMEOUT)).hasSeconds(90);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      sgs.net.port=65536 | Give a whole number from 0 to 65535.
      sgs.net.port=80.5 | Give a whole number
      sgs.net.port= | cannot be empty
      sgs.net.address=62964 | without a port
      sgs.net.read.buffer.size=8.192 | decimals or thousands
      sgs.net.read.buffer.size=8,192 | like 8192, 8k or 8 KiB
      sgs.net.read.buffer.size=4g | from 16 B to 16 MiB
      sgs.data.cache.size=99999999999999999999 TB | from 0 to 1 TiB
      sgs.task.timeout=0 | from 1 ms to 365 d
      sgs.store.sync=flase | Give true or false.
      sgs.net.transport=kqueue | one of auto, epoll, nio
      sgs.app.listener=a/Game.java | like com.example.MyGame
      sgs.app.root=data # the world | A comment needs a line of its own.
      com.sun.sgs.txn.timeout=soon | com.sun.sgs.txn.timeout cannot be "soon"
      sgs.net.prot=1 | Did you mean sgs.net.port?
      SGS.NET.PORT=1 | Did you mean sgs.net.port?
      sgs.port=1 | Did you mean sgs.net.port?
      sgs.app.listner=a.B | Did you mean sgs.app.listener?
      sgs.acceptor.text.adress=::1 | Did you mean sgs.acceptor.text.address?
      sgs.acceptor.text.port=x | sgs.acceptor.text.port cannot be "x"
      sgs.acceptor.main.port=1 | Use sgs.net.port
      sgs.app.classpath=missing.jar | missing.jar, which does not exist
      sgs.app.classpath=missing/* | missing, which does not exist
      sgs.app.classpath=app.properties | not a readable jar
      sgs.app.root=C:\\games\\new | single backslashes
      sgs.app.root=data\\new | single backslashes
      sgs.app.root=..\\users | single backslashes
      com.sun.sgs.app.root=data\\test | single backslashes
      sgs.app.classpath=lib\\* | single backslashes
      maps=D:\\tiles | single backslashes
      maps=my\\users | four hex digits
      sgs.app.root=C:/games | this is not Windows
      sgs.app.classpath=.;C:/game.jar | this is not Windows
      """)
  void aBadLineIsNamedWithItsFix(String line, String advice) {
    assertThatThrownBy(() -> load(line))
        .isInstanceOf(ConfigException.class)
        .hasMessageContaining("app.properties line 3: ")
        .hasMessageContaining(advice)
        .hasNoCause();
  }

  @Test
  void theHostForClientsIsANameOrAddressThatTheyCanUse() throws IOException {
    assertThat(load("sgs.cluster.host=[2001:DB8::1]").get(Settings.CLUSTER_HOST))
        .hasValue("2001:db8::1");
    assertThat(load("sgs.cluster.host=B\u00fccher.example").get(Settings.CLUSTER_HOST))
        .hasValue("xn--bcher-kva.example");
    assertThat(load("sgs.cluster.host=None").get(Settings.CLUSTER_HOST)).hasValue(ClientHost.NONE);
    for (String bad : List.of("0.0.0.0", "n1.example:8080", "https://n1.example", "8080", "a b")) {
      assertThatThrownBy(() -> load("sgs.cluster.host=" + bad))
          .hasMessageContaining("a host name or IP address without a port");
    }
  }

  @Test
  void aPathEndingInABackslashDoesNotSwallowTheNextLine() {
    assertThatThrownBy(() -> load("sgs.app.root=data\\\nsgs.store.sync=false"))
        .hasMessageContaining("line 3: sgs.app.root ends in a backslash");
  }

  @Test
  void doubledBackslashesSeparateFolders() throws IOException {
    assertThat(load("sgs.app.root=data\\\\new").get(Settings.APP_ROOT))
        .isEqualTo(folder.resolve("data/new"));
  }

  @Test
  void theGamesOwnValuesMeanWhatTheyDoInJava() throws IOException {
    String text =
        "motd=Hello\\nthere \\\n  all # of you\nprompt=>\\ \nquoted=\"a\"\nname\\ x=\\u00e9\nQ=A:\\ b\n";
    var expected = new Properties();
    expected.load(new StringReader(text));
    assertThat(load(text).properties()).containsAllEntriesOf(expected);
  }

  @Test
  void laterSourcesWin() throws IOException {
    jar(
        "lib/game.jar",
        "META-INF/app.properties",
        "a=jar\nb=jar\nconfig.test.c=jar\nconfig.test.d=jar\nsgs.login.threads=3");
    System.setProperty("config.test.c", "system");
    System.setProperty("config.test.d", "system");
    overrides.setProperty("config.test.d", "override");
    try {
      Config config = load("sgs.app.classpath=lib/*\nb=file\nconfig.test.c=file");
      assertThat(config.properties())
          .containsAllEntriesOf(
              Map.of(
                  "a", "jar", "b", "file", "config.test.c", "system", "config.test.d", "override"));
      assertThat(config.get(Settings.LOGIN_THREADS)).isEqualTo(3);
    } finally {
      System.clearProperty("config.test.c");
      System.clearProperty("config.test.d");
    }
  }

  @Test
  void aDarkstarFileWorksUnchanged() throws IOException {
    Config config =
        loadBytes(
            """
        com.sun.sgs.app.name=Old
        com.sun.sgs.app.listener=a.Game
        com.sun.sgs.app.root=world
        com.sun.sgs.impl.transport.tcp.listen.port=3000
        com.sun.sgs.app.port=1139
        com.sun.sgs.app.authenticators=a.Check:com.sun.sgs.impl.auth.NullAuthenticator
        com.sun.sgs.services=a.One:a.Two
        com.sun.sgs.managers=a.Manager:
        com.sun.sgs.node.type=singleNode
        com.sun.sgs.txn.timeout=5000
        """
                .getBytes(UTF_8));
    assertThat(config.get(Settings.NET_PORT)).isEqualTo(3000);
    assertThat(config.get(Settings.AUTHENTICATORS))
        .containsExactly("a.Check", "io.sgs.auth.NullAuthenticator");
    assertThat(config.get(Settings.MANAGERS)).containsExactly("a.Manager", "");
    assertThat(config.get(Settings.TASK_TIMEOUT)).hasSeconds(5);
    assertThat(config.properties())
        .containsEntry("sgs.app.name", "Old")
        .containsEntry("com.sun.sgs.app.root", folder.resolve("world").toString());
  }

  @Test
  void ourKeyBeatsAnAliasOnlyWithinOneSource() throws IOException {
    assertThat(load("sgs.net.port=1\ncom.sun.sgs.app.port=2").get(Settings.NET_PORT)).isEqualTo(1);
    overrides.setProperty("com.sun.sgs.app.port", "3");
    assertThat(load("sgs.net.port=1").get(Settings.NET_PORT)).isEqualTo(3);
  }

  @Test
  void furtherAcceptorsShareTheMainAddress() throws IOException {
    Config config =
        load(
            "sgs.net.address=127.0.0.1\nsgs.acceptor.text.port=7\nsgs.acceptor.text.protocol=Line");
    assertThat(config.acceptors())
        .hasSize(2)
        .endsWith(
            new AcceptorConfig(
                "text",
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 7),
                "io.sgs.protocol.line.LineProtocol",
                false,
                false));
    assertThatThrownBy(() -> load("sgs.acceptor.text.protocol=line"))
        .hasMessageStartingWith("sgs.acceptor.text.port is not set");
    assertThatThrownBy(() -> load("sgs.acceptor.text.port=62964"))
        .hasMessageContaining("are both 62964");
  }

  @Test
  void managersMustPairWithServices() {
    assertThatThrownBy(() -> load("sgs.app.services=a.A:a.B\nsgs.app.managers=a.M"))
        .hasMessageContaining("Pair them by position");
  }

  @Test
  void theClassPathTakesJarsFoldersAndFoldersOfJars() throws IOException {
    jar("one.jar", "one.txt", "");
    jar("my libs/two.JAR", "two.txt", "");
    Files.createFile(Files.createDirectory(folder.resolve("classes")).resolve("three.txt"));
    ClassLoader loader = load("sgs.app.classpath=one.jar:my libs/*, classes").classLoader();
    assertThat(List.of("one.txt", "two.txt", "three.txt"))
        .allMatch(name -> loader.getResource(name) != null);
  }

  @Test
  void propertiesInCodeMayHoldNumbersAndDefaults() throws IOException {
    var given = new Properties(load("").properties());
    given.put("sgs.net.port", 0);
    given.put("sgs.app.root", "here");
    Config config = Config.of(given);
    assertThat(config.get(Settings.NET_PORT)).isZero();
    assertThat(config.get(Settings.APP_ROOT)).isEqualTo(Path.of("here").toAbsolutePath());
    assertThat(Settings.NET_PORT.from(config.properties())).isZero();
  }

  @Test
  void aRangeHoldsTheAddressesWithItsPrefix() throws IOException {
    List<AddressRange> ranges =
        load("sgs.web.forwarded.proxies=172.16.0.0/12, ::1;fd00::/8")
            .get(Settings.WEB_FORWARDED_PROXIES);
    assertThat(List.of("172.15.255.255", "172.16.0.0", "172.31.9.9", "172.32.0.0", "0.0.0.1"))
        .filteredOn(text -> ranges.stream().anyMatch(range -> range.contains(forString(text))))
        .containsExactly("172.16.0.0", "172.31.9.9");
    assertThat(List.of("::1", "::2", "fdff::1", "fe00::"))
        .filteredOn(text -> ranges.stream().anyMatch(range -> range.contains(forString(text))))
        .containsExactly("::1", "fdff::1");
    for (String wrong : List.of("nginx", "10.0.0.0/33", "10.0.0.0/", "10.0.0.0/-1")) {
      assertThatThrownBy(() -> load("sgs.web.forwarded.proxies=" + wrong))
          .hasMessageContaining("such as 10.0.0.0/8");
    }
  }

  @Test
  void headersKeepTheirCommasAndSemicolons() throws IOException {
    assertThat(load("sgs.web.headers=A: b, c; d e | F-G:h").get(Settings.WEB_HEADERS))
        .containsExactly(Map.entry("A", "b, c; d e"), Map.entry("F-G", "h"));
    for (String wrong : List.of("A", "A:", "A: b\\rC: d", "content-length: 1")) {
      assertThatThrownBy(() -> load("sgs.web.headers=" + wrong))
          .hasMessageContaining("Give headers such as");
    }
  }

  @Test
  void aSecretIsNeverQuoted() {
    var secret =
        new Setting<>(
            "sgs.secret", ValueType.integer(0, 1), Setting.Default.NONE, "", List.of(), true);
    assertThatThrownBy(() -> secret.read(new Assignment("sgs.secret", "hunter2", "here"), folder))
        .hasMessageContaining("sgs.secret")
        .hasMessageNotContaining("hunter2");
    assertThatThrownBy(() -> load("sgs.auth.secert=hunter2")).hasMessageNotContaining("hunter2");
    assertThatThrownBy(() -> load("password=C:\\hunter2")).hasMessageNotContaining("hunter2");
  }

  @Test
  void somethingThatIsNoPropertiesFileIsSaidToBeSo() {
    assertThatThrownBy(() -> Config.load(folder.resolve("none"), overrides))
        .hasMessageStartingWith("There is no file");
    assertThatThrownBy(() -> Config.load(folder, overrides)).hasMessageContaining("is a folder");
    assertThatThrownBy(() -> loadBytes(new byte[] {'P', 'K', 3, 4, 0, 0}))
        .hasMessageContaining("not a text file");
  }

  private Config load(String lines) throws IOException {
    return loadBytes((REQUIRED + lines).getBytes(UTF_8));
  }

  private Config loadBytes(byte[] bytes) throws IOException {
    return Config.load(Files.write(folder.resolve("app.properties"), bytes), overrides);
  }

  private void jar(String name, String entry, String content) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    try (var jar = new JarOutputStream(Files.newOutputStream(folder.resolve(name)))) {
      jar.putNextEntry(new JarEntry(entry));
      jar.write(content.getBytes(UTF_8));
    }
  }
}
