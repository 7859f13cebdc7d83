package io.sgs.perf;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.perf.scenario.Scenarios;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandLineTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "ecko | Choose from idle, capacity",
        "echo --client 5 | --client",
        "echo --clients 0 | --clients must be from 1",
        "echo --clients many | 'many' is not a whole number",
        "echo --duration 10 | with its unit",
        "echo --rate NaN | --rate must be from",
        "ping --rate 0 | --rate must be from",
        "echo --size 70000 | --size must be from 16 to 65000",
        "bank --skew NaN | --skew must be from 0 to 3",
        "echo --skew 1 | --skew goes with transfer, bank and uncached.",
        "update --typed | --typed goes with",
        "cold --target 127.0.0.1:1 | takes no --app or --target",
        "uncached --against netty | takes no --against",
        "update --database-delay 20ms | the database that --nodes starts",
        "update --nodes 1 --database-delay 1s | at most 300ms",
        "transfer --accounts 100,001 | --accounts must be from 2 to 100000",
        "echo --heap lots | such as 128m",
        "echo --against sgs | netty, threads or colyseus",
        "echo --against src | src is none of these: name the folder that holds bin/sgs",
        "idle --against .. --app pom.xml | takes no --app",
        "echo --against colyseus | --transport ws",
        "rpc --against colyseus --transport ws | idle, echo, fanout or rooms",
        "echo --durable | rooms and matches",
        "matches --beside stall | rooms and plaza",
        "idle --reloads 5 | --reloads goes with ping, relay",
        "update --reloads 5 --nodes 1 | --reloads takes no",
        "rooms --beside update --beside-rate -1 | --beside-rate must be",
        "rooms --target 127.0.0.1:1 | RecordBot",
        "snowman --against netty | takes no --against",
        "echo --transport udp | tcp, tls, ws, sse, poll",
        "echo --against netty --transport in-process | takes no --against",
        "echo --target 127.0.0.1 | is not HOST:PORT",
        "echo --vary runs=1,2 | cannot be varied",
        "echo --vary size=32,1 | --size must be from",
        "echo -Dsgs.app.root=saved | --store-dir",
        "idle --app missing.properties | There is no file missing.properties",
        "fanout --clients 15 | --channels times --channel-size",
        "resume --against netty | takes no --against",
        "churn --resumable | does not go with churn",
        "echo --nodes 65 | --nodes must be from 0 to 30",
        "failover --nodes 1 | --nodes must be from 2",
        "failover --database jdbc:postgresql:mine | takes no --database",
        "failover --players 6 | --players must be a multiple of 4",
        "echo --players 4 | --players goes with failover",
        "failover --failures flood | --failures",
        "churn --nodes 2 | takes no --nodes",
        "echo --nodes 2 --transport poll | tcp, tls or ws",
        "echo --nodes 2 --objects 5 | Nodes take no",
        "echo --database postgres://mine | jdbc:postgresql://",
        "echo --postgres fsync=off | --nodes",
        "echo -Dsgs.cluster.url=jdbc:postgresql:mine | --database",
        "bot | needs --bot CLASS",
        "bot --bot java.lang.String | does not implement io.sgs.bot.Bot",
        "bot --bot no.Such | --classpath",
        "drone --token-file missing | Cannot read the token file"
      })
  void mistakeGetsOneLineThatNamesIt(String line, String explanation) {
    Harness run = Harness.load(line).exitsWith(Main.WRONG_USAGE);

    assertThat(run.err()).hasLineCount(1).contains(explanation);
    assertThat(run.out()).isEmpty();
  }

  @Test
  void loadBeyondTheFileLimitIsRefusedWithItsFix() {
    org.junit.jupiter.api.Assumptions.assumeTrue(
        io.sgs.perf.machine.Machine.openFileLimit() < 100_000_000);

    assertThat(Harness.load("idle --clients 100,000,000").exitsWith(Main.FAILED).err())
        .contains("prlimit");
  }

  @Test
  void manualHasEveryScenarioAndOption() throws IOException {
    String manual = Files.readString(Path.of("../docs/reference/harness.md"));

    assertThat(Scenarios.ALL)
        .allSatisfy(scenario -> assertThat(manual).contains("| `" + scenario.name() + "` |"));
    assertThat(Arguments.parser(new LoadOptions()).getCommandSpec().options())
        .filteredOn(option -> !option.hidden())
        .allSatisfy(option -> assertThat(manual).contains("`" + option.longestName()));
  }

  @Test
  void everyCommandInTheManualIsUnderstood() throws IOException {
    List<String> commands =
        Pattern.compile("bin/sgs load ([a-z]+[^`#\n]*)")
            .matcher(
                Files.readString(Path.of("../docs/reference/harness.md"))
                    + Files.readString(Path.of("../docs/reference/performance.md")))
            .results()
            .map(command -> command.group(1).strip())
            .filter(command -> !command.matches("(drone|overload).*|.*(--app|\\.{3}).*"))
            .toList();

    assertThat(commands)
        .hasSizeGreaterThan(10)
        .allSatisfy(command -> assertThat(Contender.of(List.of(command.split(" +")))).isNotEmpty());
  }
}
