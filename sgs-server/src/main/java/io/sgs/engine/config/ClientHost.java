package io.sgs.engine.config;

import com.google.common.net.InetAddresses;
import java.net.IDN;
import java.util.Locale;

/** Reads {@code sgs.cluster.host}. The name is for clients, so it is never looked up here. */
public final class ClientHost {
  /** This value means that clients come only through a balancer. */
  public static final String NONE = "none";

  private ClientHost() {}

  static String parse(String text) {
    String bare = text.replaceFirst("^\\[(.*)]$", "$1");
    if (InetAddresses.isInetAddress(bare) && !bare.contains("%")) {
      if (InetAddresses.forString(bare).isAnyLocalAddress()) {
        throw new IllegalArgumentException("No client can connect to that address.");
      }
      return InetAddresses.toAddrString(InetAddresses.forString(bare));
    }
    String name = IDN.toASCII(text).toLowerCase(Locale.ROOT);
    if (!name.matches("(?=.{1,253}$)(?![\\d.]+$)\\w[\\w.-]*")) {
      throw new IllegalArgumentException();
    }
    return name;
  }
}
