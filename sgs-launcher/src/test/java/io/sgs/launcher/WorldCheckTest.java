package io.sgs.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.app.AppContext;
import io.sgs.app.Channel;
import io.sgs.app.ChannelListener;
import io.sgs.app.ClientSession;
import io.sgs.app.DataManager;
import io.sgs.app.Delivery;
import io.sgs.app.Job;
import io.sgs.app.Jobs;
import io.sgs.app.ManagedObject;
import io.sgs.app.ManagedReference;
import io.sgs.app.Task;
import io.sgs.engine.serial.Compatibility;
import io.sgs.engine.serial.Renames;
import io.sgs.engine.testing.Player;
import io.sgs.engine.testing.TestWorld;
import io.sgs.engine.world.Progress;
import io.sgs.engine.world.StoredWorld;
import io.sgs.engine.world.WorldDump;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class WorldCheckTest {
  static final class Thing implements ManagedObject, Serializable, Task {
    private static final long serialVersionUID = 1;

    @Override
    public void run() {}
  }

  /** Keeps its reference where only its hook knows. */
  static final class Holder implements Serializable, Task, Job<String>, ChannelListener {
    private static final long serialVersionUID = 1;

    private transient ManagedReference<Thing> thing =
        AppContext.getDataManager().createReference(new Thing());

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.writeObject(thing);
    }

    @SuppressWarnings("unchecked")
    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      thing = (ManagedReference<Thing>) in.readObject();
    }

    @Override
    public void run() {}

    @Override
    public String run(String key) {
      throw new IllegalStateException("not yet");
    }

    @Override
    public void succeeded(String result) {}

    @Override
    public void failed(Throwable cause) {}

    @Override
    public void receivedMessage(Channel channel, ClientSession sender, ByteBuffer message) {}
  }

  @Test
  void everyKindOfRootCountsAndOnlyTheRestIsReported() throws IOException {
    try (var world = TestWorld.manual()) {
      world.onLogin(
          session -> {
            AppContext.getChannelManager()
                .createChannel("hall", new Holder(), Delivery.RELIABLE)
                .join(session);
            return Player.echoing(session);
          });
      world.login("ann\"");
      world.run(
          () -> {
            AppContext.getTaskManager().scheduleTask(new Holder(), 60_000);
            AppContext.getTaskManager().schedulePeriodicTask(new Thing(), 60_000, 5);
            AppContext.getTaskManager()
                .scheduleTaskAt(new Holder(), Instant.parse("2100-01-01T00:00:00Z"));
            AppContext.getManager(Jobs.class).submit(new Holder());
            var cancelled = new Thing();
            AppContext.getTaskManager().schedulePeriodicTask(cancelled, 60_000, 5);
            AppContext.getDataManager().removeObject(cancelled);
          });
      var stored = new StoredWorld(world.store());
      WorldCheck clean = check(stored);
      assertThat(clean.damaged.lines()).isEmpty();
      assertThat(clean.unreadable.lines()).isEmpty();
      assertThat(clean.dangling.lines()).isEmpty();
      assertThat(clean.unreachable.lines()).isEmpty();

      var dump = new ByteArrayOutputStream();
      assertThat(new WorldDump(stored).writeAll(dump, Progress.silent())).isZero();
      assertThat(dump.toString(UTF_8))
          .contains("\"owner\":\"ann\\\"\"", "\"name\":\"hall\"", "\"periodMillis\":5")
          .contains("\"kind\":\"job\"", "\"kind\":\"wallClockTask\"", "\"kind\":\"login\"");

      long lost =
          world.call(
              () -> {
                DataManager data = AppContext.getDataManager();
                var gone = new Thing();
                data.setBinding("gone", gone);
                data.removeObject(gone);
                return data.getObjectId(new Thing()).longValue();
              });
      WorldCheck check = check(stored);
      assertThat(check.dangling.lines()).containsExactly("binding (binding 'gone')");
      assertThat(check.unreachable.lines())
          .containsExactly(Thing.class.getName() + " (object " + lost + ")");
      assertThat(check.passes()).isTrue();
      assertThat(WorldStats.of(stored, 1, Progress.silent()).classes())
          .contains(new WorldStats.Total(Thing.class.getName(), 6, 12))
          .contains(new WorldStats.Total("io.sgs.app.Channel", 1, 16));
    }
  }

  private WorldCheck check(StoredWorld stored) throws IOException {
    var build = new Compatibility(stored, getClass().getClassLoader(), Renames.NONE);
    return WorldCheck.of(stored, build, field -> false, Progress.silent());
  }
}
