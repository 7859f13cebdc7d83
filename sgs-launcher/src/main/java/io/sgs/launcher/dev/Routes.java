package io.sgs.launcher.dev;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.sgs.engine.web.DevRoutes;
import io.sgs.engine.web.HttpException;
import io.sgs.engine.web.MediaTypes;
import io.sgs.engine.web.Responses;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Answers the requests under /sgs/dev/: the playground's files, the status and two actions. */
final class Routes implements DevRoutes {
  private static final Pattern FILE = Pattern.compile("[a-z][a-z0-9-]{0,40}\\.(html|js|css|svg)");

  private final Status status;
  private final GameTime time;
  private final FreshWorldOffer offer;
  private volatile boolean hasGame; // The loop's thread writes it.

  Routes(Status status, GameTime time, FreshWorldOffer offer) {
    this.status = status;
    this.time = time;
    this.offer = offer;
  }

  @Override
  public FullHttpResponse serve(
      HttpMethod method, String name, Function<String, @Nullable String> parameters) {
    boolean isAction = name.equals("clock") || name.equals("fresh-world");
    HttpMethod allowed = isAction ? HttpMethod.POST : HttpMethod.GET;
    if (!method.equals(allowed)) {
      throw new HttpException(
              HttpResponseStatus.METHOD_NOT_ALLOWED, "This path takes only " + allowed + ".")
          .with(HttpHeaderNames.ALLOW, allowed);
    }
    return switch (name) {
      case "status" -> json(status.toJson());
      case "schema" -> json(schema());
      case "clock" -> done(time.advance(millisIn(parameters.apply("millis"))));
      case "fresh-world" -> freshWorld();
      default -> file(name.isEmpty() ? "index.html" : name);
    };
  }

  private String schema() {
    String schema = status.schema();
    if (schema == null) {
      throw new HttpException(
          HttpResponseStatus.NOT_FOUND,
          hasGame
              ? "The game does not extend RecordGame, so it declares no requests."
              : "The game is not running, so its requests are not known.");
    }
    return schema;
  }

  private static long millisIn(@Nullable String text) {
    long millis = text != null && text.matches("\\d{1,15}") ? Long.parseLong(text) : 0;
    if (millis < 1 || millis > GameTime.LONGEST_MOVE.toMillis()) {
      throw new HttpException(
          HttpResponseStatus.BAD_REQUEST,
          "The clock moves only forward, by at most 366 days at a time. Give millis a whole number from 1 to %s."
              .formatted(GameTime.LONGEST_MOVE.toMillis()));
    }
    return millis;
  }

  private FullHttpResponse freshWorld() {
    if (!offer.accept()) {
      throw new HttpException(
          HttpResponseStatus.CONFLICT,
          "A fresh world is on offer only while a build cannot read the stored one.");
    }
    return done("A fresh world is starting. The old one is kept beside it.");
  }

  private static FullHttpResponse file(String name) {
    try (InputStream in =
        FILE.matcher(name).matches() ? Routes.class.getResourceAsStream("page/" + name) : null) {
      if (in == null) {
        throw HttpException.notFound();
      }
      return Responses.of(HttpResponseStatus.OK, MediaTypes.of(name), in.readAllBytes());
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static FullHttpResponse json(String text) {
    return Responses.of(HttpResponseStatus.OK, "application/json", text.getBytes(UTF_8));
  }

  private static FullHttpResponse done(String sentence) {
    return Responses.text(HttpResponseStatus.OK, sentence);
  }

  @Override
  public boolean hasGame() {
    return hasGame;
  }

  void setHasGame(boolean now) {
    hasGame = now;
  }
}
