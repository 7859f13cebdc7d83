package io.sgs.perf.drone;

/** Where a drone listens, and the token that it obeys. */
public record DroneAddress(String host, int port, String token) {
  @Override
  public String toString() {
    return host + ":" + port;
  }
}
