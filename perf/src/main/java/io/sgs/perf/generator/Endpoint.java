package io.sgs.perf.generator;

/** Where clients connect, and by which transport. */
public record Endpoint(String transport, String host, int port) {
  public static final String TCP = "tcp";
  public static final String IN_PROCESS = "in-process";
}
