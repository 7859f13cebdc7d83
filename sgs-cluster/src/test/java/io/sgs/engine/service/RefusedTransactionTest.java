package io.sgs.engine.service;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.engine.postgres.OnPostgres;
import io.sgs.engine.testing.Journal;
import io.sgs.engine.testing.TestWorld;
import io.sgs.service.TransactionListener;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(OnPostgres.class)
class RefusedTransactionTest {
  private final List<Boolean> heard = new ArrayList<>();

  private final class Ear implements TransactionListener {
    @Override
    public void beforeCompletion() {
      Journal.add("once");
    }

    @Override
    public void afterCompletion(boolean committed) {
      heard.add(committed);
    }

    @Override
    public String getTypeName() {
      return "ear";
    }
  }

  @Test
  void aCommitThatTheStoreRefusesIsHeardAsAnAbort() {
    try (var world = TestWorld.manual(Probe.settings())) {
      var refusals = new AtomicInteger(1);
      OnPostgres.refuse(world, transaction -> refusals.getAndDecrement() > 0);

      world.run(() -> Probe.current().proxy.getCurrentTransaction().registerListener(new Ear()));

      assertThat(heard).containsExactly(false, true);
      assertThat(Journal.of(world)).containsExactly("once");
    }
  }
}
