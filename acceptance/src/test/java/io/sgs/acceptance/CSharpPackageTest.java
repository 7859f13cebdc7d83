package io.sgs.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.testsupport.CSharp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Installs the NuGet file into a fresh project, and compiles the C# blocks of
 * docs/reference/csharp.md there with Skirmish's types. A block is the body of an async method. A
 * comment such as {@code <!-- csharp: given Client client -->} on the line before it gives that
 * method's parameters.
 */
@Tag("slow")
class CSharpPackageTest {
  private static final Pattern BLOCK =
      Pattern.compile(
          "(?:<!-- csharp: given ([^\\n]*) -->\\n)?```csharp\\n(.*?)```", Pattern.DOTALL);

  /** C# wants these at the top of the file, so they are moved there from their block. */
  private static final Pattern USING = Pattern.compile("^using [\\w.]+;$", Pattern.MULTILINE);

  private static final String PROJECT =
      """
      <Project Sdk="Microsoft.NET.Sdk">
        <PropertyGroup>
          <OutputType>Exe</OutputType>
          <TargetFramework>net$(BundledNETCoreAppTargetFrameworkVersion)</TargetFramework>
          <UseAppHost>false</UseAppHost>
          <ImplicitUsings>enable</ImplicitUsings>
          <RunAnalyzers>false</RunAnalyzers>
          <NuGetAudit>false</NuGetAudit>
        </PropertyGroup>
        <ItemGroup>
          <PackageReference Include="Sgs.Client" Version="%s" />
        </ItemGroup>
      </Project>
      """;

  @TempDir Path folder;

  @Test
  void aFreshProjectInstallsThePackageAndCompilesTheManual() throws Exception {
    String feed = folder.resolve("feed").toString();
    CSharp.dotnet(CSharp.FOLDER, "pack", "--output", feed);
    String version = serverVersion();
    assertThat(Path.of(feed, "Sgs.Client." + version + ".nupkg"))
        .as("a package whose version, from Package/package.json, is the server's")
        .exists();

    Path game = Files.createDirectory(folder.resolve("game"));
    Files.writeString(game.resolve("Game.csproj"), PROJECT.formatted(version));
    Files.copy(CSharp.FOLDER.resolve("Tests/Generated/Skirmish.cs"), game.resolve("Api.cs"));
    Files.writeString(game.resolve("Program.cs"), program());
    String installed = folder.resolve("installed").toString();
    CSharp.dotnet(game, "build", "--source", feed, "--packages", installed, "--output", "out");
    assertThat(Shell.run(game, "dotnet out/Game.dll")).contains("Disconnected");
  }

  private static String serverVersion() throws IOException {
    var version = Pattern.compile("<version>(.*?)(-SNAPSHOT)?</version>");
    return version
        .matcher(Files.readString(Path.of("../pom.xml")))
        .results()
        .toList()
        .get(0)
        .group(1);
  }

  private static String program() throws IOException {
    String page = Files.readString(Path.of("../docs/reference/csharp.md"));
    var program = new StringBuilder("using Skirmish;\n");
    USING.matcher(page).results().forEach(using -> program.append(using.group()).append('\n'));
    program.append("Console.WriteLine(new Client(\"tcp://localhost:1\").State);\n");
    for (MatchResult block : BLOCK.matcher(page).results().toList()) {
      long line = page.substring(0, block.start(2)).lines().count() + 1;
      String parameters = Objects.requireNonNullElse(block.group(1), "");
      program.append(
          "static async Task Line%d(%s) {%n#line %1$d \"docs/reference/csharp.md\"%n%3$s}%n"
              .formatted(line, parameters, USING.matcher(block.group(2)).replaceAll("")));
    }
    assertThat(program).contains("LoginAsync");
    return program.toString();
  }
}
