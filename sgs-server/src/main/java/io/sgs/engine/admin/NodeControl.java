package io.sgs.engine.admin;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an operator sees of a server's place among others, and how it is made to shed players. */
public interface NodeControl {
  record Port(String acceptor, int port) {}

  record Url(String acceptor, String url) {}

  /**
   * One node of a cluster.
   *
   * @param own whether it is the one that answers
   * @param host null if clients reach it only through a balancer, or by the advertised URLs
   */
  record Row(
      int id,
      boolean own,
      String state,
      @Nullable String host,
      List<Port> ports,
      List<Url> advertised,
      int sessions,
      long ageSeconds) {}

  /** A lone server has none. */
  default @Nullable Integer nodeId() {
    return null;
  }

  /** This needs no database. A lone server lists none. */
  default List<Row> nodes() {
    return List.of();
  }

  /** Turns logins away, and returns a sentence that says what happens within that time. */
  String drain(Duration time);

  void reopen();
}
