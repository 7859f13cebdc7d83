package io.sgs.engine.classpath;

import java.net.MalformedURLException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLStreamHandler;

/**
 * Makes URLs that read from a snapshot. They are spelled as the originals' are, because libraries
 * take a resource's URL apart to find its jar or folder.
 */
final class ResourceUrls {
  private ResourceUrls() {}

  /** {@code root} ends with a slash. */
  static URL of(String root, String name, URLStreamHandler snapshot) {
    try {
      String escaped = new URI(null, null, "/" + name, null).toASCIIString().substring(1);
      return new URL(null, root + escaped, snapshot);
    } catch (URISyntaxException | MalformedURLException unexpected) {
      throw new IllegalArgumentException("No URL can name the resource " + name, unexpected);
    }
  }
}
