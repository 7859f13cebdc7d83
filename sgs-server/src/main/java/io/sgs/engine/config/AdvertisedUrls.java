package io.sgs.engine.config;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Reads {@code sgs.cluster.advertise}. */
final class AdvertisedUrls {
  /** The web port goes by this name too, unless another acceptor has it. */
  private static final String SHORT_WEB = "web";

  private AdvertisedUrls() {}

  static Map<String, NodeUrl> parse(String text) {
    var urls = new TreeMap<String, NodeUrl>();
    for (String entry : Splitter.on(',').trimResults().omitEmptyStrings().split(text)) {
      List<String> parts = Splitter.on('=').trimResults().limit(2).splitToList(entry);
      if (parts.size() < 2 || !parts.get(0).matches("[\\w.-]+")) {
        throw new IllegalArgumentException("Put an acceptor's name and = before each URL.");
      }
      if (urls.put(parts.get(0), NodeUrl.parse(parts.get(1))) != null) {
        throw new IllegalArgumentException("It names " + parts.get(0) + " twice.");
      }
    }
    return urls;
  }

  /** Checks the URLs against the acceptors, and returns them by {@link AcceptorConfig#name}. */
  static Map<String, NodeUrl> match(Map<String, NodeUrl> given, List<AcceptorConfig> acceptors) {
    List<String> names = acceptors.stream().map(AcceptorConfig::name).toList();
    var urls = new TreeMap<String, NodeUrl>();
    given.forEach(
        (shown, url) -> {
          boolean isShort = shown.equals(SHORT_WEB) && !names.contains(SHORT_WEB);
          String name = isShort ? AcceptorConfig.WEB : shown;
          boolean web = name.equals(AcceptorConfig.WEB);
          if (!names.contains(name)) {
            throw error(
                web
                    ? "names the web port, but there is none. Set sgs.web.port."
                    : "names %s, which is no acceptor. Name one of: %s."
                        .formatted(shown, String.join(", ", names)));
          }
          if (web != url.isWeb()) {
            throw error(
                web
                    ? "gives the web port the URL %s. Begin it with https:// or http://."
                        .formatted(url)
                    : "gives %s the URL %s. Only the web port can have a path or that scheme, so write tcp://HOST:PORT or tls://HOST:PORT."
                        .formatted(shown, url));
          }
          if (urls.put(name, url) != null) {
            throw error("names the web port twice. Keep one.");
          }
        });
    return Map.copyOf(urls);
  }

  private static ConfigException error(String fault) {
    return new ConfigException(Settings.CLUSTER_ADVERTISE.key() + " " + fault);
  }
}
