package io.sgs.engine.admin;

import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.sgs.engine.web.HttpException;
import io.sgs.engine.web.MediaTypes;
import io.sgs.engine.web.Responses;
import java.io.IOException;
import java.io.InputStream;
import java.util.Properties;
import java.util.regex.Pattern;

/** Serves the console's own files, and uPlot's from that library's WebJar. */
final class ConsoleFiles {
  private static final Pattern NAME = Pattern.compile("/[a-z]{1,20}\\.(html|js|css|svg)");

  private ConsoleFiles() {}

  static FullHttpResponse get(String path) throws IOException {
    if (!NAME.matcher(path).matches()) {
      throw HttpException.notFound();
    }
    String resource =
        switch (path) {
          case "/uplot.js" -> uPlotFolder() + "uPlot.esm.js";
          case "/uplot.css" -> uPlotFolder() + "uPlot.min.css";
          default -> "io/sgs/engine/admin/page" + path;
        };
    try (InputStream in = open(resource)) {
      return Responses.of(HttpResponseStatus.OK, MediaTypes.of(path), in.readAllBytes());
    }
  }

  /** A WebJar's folder is named after its version, which a game's build may have changed. */
  private static String uPlotFolder() throws IOException {
    var pom = new Properties();
    try (InputStream in = open("META-INF/maven/org.webjars.npm/uplot/pom.properties")) {
      pom.load(in);
    }
    return "META-INF/resources/webjars/uplot/%s/dist/".formatted(pom.getProperty("version"));
  }

  private static InputStream open(String resource) {
    InputStream in = ConsoleFiles.class.getClassLoader().getResourceAsStream(resource);
    if (in == null) {
      throw HttpException.notFound();
    }
    return in;
  }
}
