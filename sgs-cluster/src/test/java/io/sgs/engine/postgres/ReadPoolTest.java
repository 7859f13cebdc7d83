package io.sgs.engine.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.engine.store.StoreUnavailableException;
import java.sql.SQLTransientException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.postgresql.ds.PGSimpleDataSource;

class ReadPoolTest {
  private final AtomicLong nanos = new AtomicLong();
  private final ReadPool pool = poolOfOne();

  private ReadPool poolOfOne() {
    var source = new PGSimpleDataSource();
    source.setUrl(TestDatabase.newWorld());
    return new ReadPool(source, "SELECT 1", 1, Duration.ZERO, nanos::get);
  }

  @AfterEach
  void close() {
    Thread.interrupted();
    pool.close();
  }

  @Test
  void anInterruptThatGameCodeLeftDoesNotStopTheServer() {
    pool.use(
        theOnlyConnection -> {
          Thread.currentThread().interrupt();
          return assertThatThrownBy(this::one).isInstanceOf(StoreUnavailableException.class);
        });
  }

  @Test
  void thoseWhoWaitedBehindAReadThatHungDoNotHangInTurn() {
    assertThatThrownBy(
            () ->
                pool.use(
                    connection -> {
                      nanos.addAndGet(Duration.ofSeconds(15).toNanos());
                      throw new SQLTransientException("Read timed out");
                    }))
        .isInstanceOf(StoreUnavailableException.class);
    nanos.addAndGet(Duration.ofSeconds(1).toNanos());
    assertThatThrownBy(this::one)
        .isInstanceOf(StoreUnavailableException.class)
        .hasMessageContaining("Read timed out");
    nanos.addAndGet(Duration.ofSeconds(1).toNanos());
    assertThat(one()).isEqualTo(1);
  }

  private int one() {
    return pool.queryOne("SELECT 1", row -> row.getInt(1));
  }
}
