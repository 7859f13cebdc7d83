package io.sgs.perf.report;

import com.google.common.base.Splitter;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The versions of what was measured. */
final class Software {
  private static final Pattern JAR =
      Pattern.compile("(netty-common|rocksdbjni|caffeine)-(\\d.*)\\.jar");
  private static final String OUR_POM = "/META-INF/maven/io.sgs/sgs-server/pom.properties";

  private Software() {}

  static Map<String, String> versions() {
    Map<String, String> versions = new LinkedHashMap<>();
    versions.put("sgs", ours());
    versions.put("java", System.getProperty("java.vm.name") + " " + Runtime.version());
    for (String entry :
        Splitter.on(File.pathSeparatorChar).split(System.getProperty("java.class.path"))) {
      Matcher jar = JAR.matcher(new File(entry).getName());
      if (jar.matches()) {
        versions.putIfAbsent(jar.group(1).replace("-common", ""), jar.group(2));
      }
    }
    return versions;
  }

  private static String ours() {
    var pom = new Properties();
    try (InputStream in = Software.class.getResourceAsStream(OUR_POM)) {
      if (in != null) {
        pom.load(in);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return pom.getProperty("version", "unpackaged");
  }
}
