package io.sgs.engine.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.engine.cluster.Cluster;
import io.sgs.engine.testing.Cell;
import io.sgs.engine.testing.Player;
import io.sgs.engine.testing.ResumingClient;
import io.sgs.engine.testing.TestWorld;
import org.junit.jupiter.api.Test;

/** What a later release may do to the schema while nodes of this one run. */
class LaterReleaseTest extends InCluster {
  /** The driver prepares a statement on the server after five uses. */
  private static final int ROUNDS = 6;

  private static final String ADD_COLUMNS =
      """
      DO $$ DECLARE name text; BEGIN
        FOR name IN SELECT tablename FROM pg_tables WHERE schemaname = current_schema() LOOP
          EXECUTE format('ALTER TABLE %I ADD later integer NOT NULL DEFAULT 7', name);
        END LOOP;
      END $$""";

  @Test
  void nodesCarryOnAndJoinWhenEveryTableHasGainedAColumn() {
    one.onLogin(Player::echoing);
    one.run(() -> Cell.bind("x", 0));
    var ann = new ResumingClient(one, "ann");
    play(ann, two);

    TestDatabase.execute(url, ADD_COLUMNS);
    play(ann, two);
    play(ann, start());
    assertThat(one.call(() -> Cell.named("x").value)).isEqualTo(3 * 2 * ROUNDS);
  }

  private void play(ResumingClient ann, TestWorld other) {
    for (int round = 0; round < ROUNDS; round++) {
      for (TestWorld node : new TestWorld[] {other, one}) {
        node.run(() -> Cell.named("x").value++);
        InCluster.clusterOf(node.engine()).setState(Cluster.State.SERVING);
        ann.resumeOn(node);
        ann.send("hello");
        settle();
        assertThat(ann.heard()).contains("hello");
      }
    }
  }
}
