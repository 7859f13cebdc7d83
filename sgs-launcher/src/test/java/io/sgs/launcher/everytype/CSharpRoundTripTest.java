package io.sgs.launcher.everytype;

import io.sgs.server.SgsServer;
import io.sgs.testsupport.CSharp;
import java.nio.file.Path;
import java.util.Properties;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Serves the game to the C# client's EveryTypeChecks, which use the code generated for it. */
@Tag("slow")
class CSharpRoundTripTest {
  @ParameterizedTest
  @ValueSource(strings = {"dotnet", "mono"})
  void generatedCodeAgreesWithARealServer(String runtime, @TempDir Path folder) throws Exception {
    ProcessBuilder checks = CSharp.tests(runtime, "EveryTypeChecks");
    var settings = new Properties();
    settings.setProperty("sgs.app.name", "EveryType");
    settings.setProperty("sgs.app.listener", EveryTypeGame.class.getName());
    settings.setProperty("sgs.app.authenticators", "accounts");
    settings.setProperty("sgs.app.root", folder.toString());
    settings.setProperty("sgs.task.timeout", "30 s");
    settings.setProperty("sgs.net.address", "127.0.0.1");
    settings.setProperty("sgs.net.port", "0");
    try (SgsServer server = SgsServer.start(settings)) {
      checks.environment().put("TCP", "tcp://127.0.0.1:" + server.port());
      CSharp.run(checks);
    }
  }
}
