package io.sgs.testkit.tables;

import io.sgs.app.AppListener;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.records.Refusal;
import io.sgs.tables.Page;
import io.sgs.tables.Query;
import io.sgs.tables.Table;
import io.sgs.testkit.TestServer;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Assertions;

/** A game on the core API, whose tables a test chooses for each boot as a new build would. */
public final class TableGame implements AppListener, Serializable {
  private static final long serialVersionUID = 1;
  private static volatile List<Table<?>> tables = List.of();

  static void boot(TestServer server, Table<?>... build) {
    tables = List.of(build);
    server.start();
  }

  static void crashAndBoot(TestServer server, Table<?>... build) {
    server.crash();
    boot(server, build);
  }

  /** Reads every page, each in a transaction of its own. */
  static <R extends Record> List<R> all(TestServer server, Query<R> query, int pageSize) {
    var rows = new ArrayList<R>();
    String next = null;
    do {
      String cursor = next;
      Page<R> page = server.call(() -> query.page(cursor, pageSize));
      rows.addAll(page.rows());
      next = page.next();
    } while (next != null && rows.size() < 10_000);
    return rows;
  }

  static String refusalOf(TestServer server, TestServer.Action action) {
    return Assertions.assertThrows(Refusal.class, () -> server.run(action)).code();
  }

  @Override
  public void initialize(Properties settings) {}

  @Override
  public void started(Properties settings) {
    tables.forEach(Table::booted);
  }

  @Override
  public @Nullable ClientSessionListener loggedIn(ClientSession session) {
    return null;
  }
}
