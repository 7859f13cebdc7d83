package io.sgs.acceptance.commands;

import java.util.List;

/**
 * Why a printed command is not run.
 *
 * @param command a pattern for the whole command
 */
record Excuse(String page, String command, String reason) {
  private static final String WHOLE_SUITE = "It runs the whole suite, and so this test again.";
  private static final String IN_SUITE = "It runs a test that the suite has just run.";
  private static final String MACHINE = "It changes the machine's limits, as root.";

  static final List<Excuse> ALL =
      List.of(
          new Excuse("README.md", "mvn verify", WHOLE_SUITE),
          new Excuse("README.md", "bin/sgs (new|dev) village.*", "docs/start.md runs the same."),
          new Excuse("docs/deploying.md", "mvn verify", "docs/testing.md has just run it."),
          new Excuse(
              "docs/deploying.md",
              "\\.\\./bin/sgs (run|reload|store backup) app.properties",
              "DeploymentTest runs all three on the same project, in its image."),
          new Excuse("docs/internals/contributing.md", "mvn verify( -Pslow)?", WHOLE_SUITE),
          new Excuse("docs/internals/contributing.md", "mvn .*-Dtest=ChannelTest", IN_SUITE),
          new Excuse(
              "docs/internals/contributing.md",
              "mvn spotless:apply",
              "It rewrites the sources. Every build runs the same formatter to check them."),
          new Excuse(
              "docs/internals/contributing.md",
              "npm (ci|run lint)",
              ".ci/run runs it, before these tests."),
          new Excuse(
              "docs/internals/releasing.md", "npm ci", ".ci/run runs it, before these tests."),
          new Excuse(
              "docs/internals/releasing.md",
              "mvn (versions:set|.*-DkeepWorld=).*",
              "It is a step of a release, and the release that it names has been made."),
          new Excuse("docs/internals/releasing.md", "mvn .*-Dtest=ApiRecordTest .*", IN_SUITE),
          new Excuse(
              "docs/reference/compatibility.md",
              "mvn clean verify",
              "It is for a project of 0.1.0. FirstProjectTest updates and builds one."),
          new Excuse("docs/reference/csharp.md", "mvn verify", WHOLE_SUITE),
          new Excuse(
              "docs/reference/csharp.md",
              ".*sgs (types|dev) .*",
              "It needs a built game. ArchiveTest and TypesFileTest write C# from one."),
          new Excuse("docs/internals/reliability.md", "mvn .*-Dtest=CrashTest .*", IN_SUITE),
          new Excuse(
              "docs/internals/reliability.md",
              "bin/sgs load overload",
              "OverloadTest runs every case of it."),
          new Excuse(
              "docs/reference/performance.md",
              "bin/sgs load update --vary nodes=0,1 .*",
              "It starts a database, which is slow. NodesTest runs loads on nodes."),
          new Excuse(
              "docs/deploying.md",
              "docker .*",
              "It needs a container engine. DeploymentTest builds and runs the image with Buildah."),
          new Excuse(
              "docs/reference/harness.md",
              "export SGS_DRONE_TOKEN=\\.\\.\\.",
              "The reader fills it in. The test sets a token of its own."),
          new Excuse("docs/reference/performance.md", "(sysctl|ulimit) .*", MACHINE),
          new Excuse(
              "docs/reference/running.md",
              "(mvn package|mkdir /opt/sgs|/opt/sgs/bin/sgs run|jlink) .*",
              "ArchiveTest unpacks the suite's own archive, and serves from it on that runtime."),
          new Excuse(
              "docs/reference/running.md",
              "mvn install",
              "It writes to the user's Maven repository."),
          new Excuse(
              "docs/reference/running.md",
              "mvn clean",
              "It would undo the build that later pages use."));

  boolean covers(String otherPage, PrintedCommand printed) {
    return page.equals(otherPage) && printed.text().matches(command);
  }
}
