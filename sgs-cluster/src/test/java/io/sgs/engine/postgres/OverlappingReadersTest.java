package io.sgs.engine.postgres;

import static io.sgs.engine.testing.Scripts.data;
import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.engine.schedule.Call;
import io.sgs.engine.testing.Cell;
import io.sgs.engine.testing.TestWorld;
import io.sgs.engine.txn.Owner;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import org.junit.jupiter.api.Test;

class OverlappingReadersTest {
  @Test
  void aWriterIsNotKeptWaitingByBatchesThatTakeTurnsToReadItsObject() throws Exception {
    String url = TestDatabase.newWorld();
    try (TestWorld node = TestWorld.on(PostgresStore::join, false, "sgs.cluster.url=" + url);
        Connection first = DriverManager.getConnection(url);
        Connection second = DriverManager.getConnection(url)) {
      long id = node.call(() -> data().getObjectId(Cell.bind("rules", 0))).longValue();
      var turns = new ArrayDeque<>(List.of(first, second));
      assertThat(beginToRead(second, id)).isTrue();
      var written =
          node.engine()
              .submit(
                  new Call<>("A change", Owner.SYSTEM, true, txn -> ++Cell.named("rules").value));

      long deadline = System.nanoTime() + Duration.ofSeconds(20).toNanos();
      while (beginToRead(turns.getFirst(), id)) {
        turns.getLast().commit();
        turns.addLast(turns.removeFirst());
        assertThat(System.nanoTime() - deadline).as("time beyond the test's patience").isNegative();
      }
      turns.getLast().commit();
      assertThat(written.get()).isEqualTo(1);
    }
  }

  /** Locks as a batch does, or returns false where a batch would wait. */
  private static boolean beginToRead(Connection reader, long id) throws SQLException {
    reader.setAutoCommit(false);
    try (Statement statement = reader.createStatement();
        ResultSet locked =
            statement.executeQuery(
                """
                SELECT FROM sgs_records WHERE key = 'o'::bytea || int8send(%d::bigint)
                  AND (SELECT pg_try_advisory_xact_lock_shared('sgs_world'::regclass::oid::integer, -1))
                FOR SHARE SKIP LOCKED"""
                    .formatted(id))) {
      return locked.next();
    }
  }
}
