package io.sgs.launcher.dev;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sgs.auth.NullAuthenticator;
import io.sgs.engine.auth.PasswordAuthenticator;
import io.sgs.engine.config.Config;
import io.sgs.engine.config.Settings;
import io.sgs.launcher.dev.Problem.Place;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What pages are told. The loop's thread writes it, and the event loops read it. */
final class Status {
  /**
   * The build that is serving, or the lack of one.
   *
   * @param version differs after each swap or restart, even to the same build
   * @param schema null unless the game is a RecordGame
   */
  private record Serving(
      String name,
      String build,
      String version,
      String world,
      String login,
      @Nullable String schema) {}

  private final DevClock clock;
  private final Problems problems;
  private volatile Serving serving = new Serving("", "", "", "", "other", null);
  private volatile String pages = "";
  private volatile boolean building;

  Status(DevClock clock, Problems problems) {
    this.clock = clock;
    this.problems = problems;
  }

  void serve(Config config, String build, String world, @Nullable String schema) {
    String version = UUID.randomUUID().toString();
    serving =
        new Serving(config.get(Settings.APP_NAME), build, version, world, loginOf(config), schema);
  }

  private static String loginOf(Config config) {
    List<String> names = config.get(Settings.AUTHENTICATORS);
    if (names.isEmpty() || names.contains(NullAuthenticator.class.getName())) {
      return "name";
    } else if (names.contains(Settings.ACCOUNT_AUTHENTICATOR)) {
      return "accounts";
    }
    return names.contains(PasswordAuthenticator.class.getName()) ? "password" : "other";
  }

  void setPages(FileStamp stamp) {
    pages = Long.toHexString(stamp.hash());
  }

  void setBuilding(boolean now) {
    building = now;
  }

  String world() {
    return serving.world;
  }

  @Nullable String schema() {
    return serving.schema;
  }

  String toJson() {
    Serving now = serving;
    ObjectNode json =
        JsonNodeFactory.instance
            .objectNode()
            .put("name", now.name)
            .put("build", now.build)
            .put("version", now.version)
            .put("world", now.world)
            .put("pages", pages)
            .put("state", building ? "building" : "serving")
            .put("login", now.login)
            .put("nowMillis", clock.wallMillis())
            .put("aheadMillis", clock.aheadMillis());
    ArrayNode list = json.putArray("problems");
    for (Problems.Entry entry : problems.all()) {
      Problem problem = entry.problem();
      Place place = problem.place();
      list.addObject()
          .put("id", entry.id())
          .put("kind", problem.kind().name().toLowerCase(Locale.ROOT))
          .put("message", problem.message())
          .put("file", place == null ? null : place.file())
          .put("line", place == null ? null : Integer.valueOf(place.line()))
          .put("source", place == null ? null : place.source())
          .put("stack", problem.stack());
    }
    return json.toString();
  }
}
