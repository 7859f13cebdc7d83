package io.sgs.engine.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

/** A properties file and its values. Whatever is wrong with them is a {@link ConfigException}. */
class SettingsFuzzer {
  /** One of each kind, but for those that ask the network or the disk about their value. */
  private static final List<Setting<?>> KINDS =
      List.of(
          Settings.APP_LISTENER,
          Settings.APP_ROOT,
          Settings.AUTHENTICATORS,
          Settings.NET_TRANSPORT,
          Settings.NET_THREADS,
          Settings.NET_READ_BUFFER,
          Settings.NET_PARTIAL_BUDGET,
          Settings.NET_TLS,
          Settings.LOGIN_TIMEOUT,
          Settings.WEB_ORIGINS);

  static Stream<byte[]> file() {
    String text =
        "# a\r\nsgs.app.name = caf\\u00e9\nb:1.5 MB\nc=2 min\nd=\"https://a.example:8, \\\n *\"\ne=~/x\nf=a.B;jwt\n";
    return Stream.of(
        text.getBytes(UTF_8),
        text.getBytes(StandardCharsets.UTF_16),
        "sgs.nt.port=C:\\x".getBytes(UTF_8));
  }

  @MethodSource
  @FuzzTest
  void file(byte[] bytes) throws IOException {
    try {
      List<Assignment> file =
          PropertiesFile.read(new ByteArrayInputStream(bytes), "app.properties");
      file.forEach(SettingsFuzzer::readAsEachKind);
      new MergedSources(List.of(file), new Environment(Map.of()), Path.of("")).checkKeys();
    } catch (ConfigException refusal) {
      assertThat(refusal).hasMessageContaining("app.properties");
    }
  }

  private static void readAsEachKind(Assignment assignment) {
    for (Setting<?> setting : KINDS) {
      try {
        assertThat(setting.read(assignment, Path.of("/game"))).isNotNull();
      } catch (ConfigException refusal) {
        assertThat(refusal).hasMessageContaining("app.properties");
      }
    }
  }
}
