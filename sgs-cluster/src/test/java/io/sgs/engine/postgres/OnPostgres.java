package io.sgs.engine.postgres;

import com.google.common.reflect.Reflection;
import io.sgs.engine.cluster.SharedStore;
import io.sgs.engine.cluster.StoreTransaction;
import io.sgs.engine.config.Config;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Store;
import io.sgs.engine.store.Version;
import io.sgs.engine.testing.TestWorld;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Puts the worlds of the engine's own tests in PostgreSQL, each with one node at a time. Schemas
 * are emptied and used again, which is much quicker than making them.
 */
public final class OnPostgres implements BeforeAllCallback, AfterEachCallback, AfterAllCallback {
  private static final String EMPTY =
      """
      DELETE FROM sgs_records; DELETE FROM sgs_nodes; DELETE FROM sgs_batches; DELETE FROM sgs_log;
      DELETE FROM sgs_log_heads; DELETE FROM sgs_claims;
      UPDATE sgs_world SET object_ids = 0, incarnations = 0, clock_millis = 0""";

  private static final Queue<World> free = new ArrayDeque<>();
  private static final List<World> taken = new ArrayList<>();

  private Runnable undo;

  /** Returns what opens an empty world, again at each boot. */
  public static Function<Config, Store> newWorld() {
    World world = free.isEmpty() ? new World() : free.remove();
    taken.add(world);
    return world::open;
  }

  /** Has the store refuse the transactions that {@code refusals} picks, through restarts too. */
  public static void refuse(TestWorld world, Predicate<StoreTransaction> refusals) {
    ((Refusing) world.store()).refuse(refusals);
  }

  public interface Refusing extends TestWorld.Faulty {
    void refuse(Predicate<StoreTransaction> refusals);
  }

  @Override
  public void beforeAll(ExtensionContext context) {
    TestDatabase.shared();
    undo = TestWorld.keepWorldsIn(OnPostgres::newWorld);
  }

  @Override
  public void afterEach(ExtensionContext context) {
    taken.forEach(World::empty);
    free.addAll(taken);
    taken.clear();
  }

  @Override
  public void afterAll(ExtensionContext context) {
    if (undo != null) {
      undo.run();
    }
  }

  private static final class World implements Refusing {
    private final String url = TestDatabase.newWorld();
    private final OwnConnection sql = TestDatabase.connect(url);
    private PostgresStore open;
    private volatile Predicate<StoreTransaction> refusals;
    private volatile Long unsavedMillis;
    private volatile Consumer<List<Version>> beforeCommit = writes -> {};

    Store open(Config config) {
      Properties properties = config.properties();
      properties.setProperty("sgs.cluster.url", url);
      properties.setProperty("sgs.cluster.lease", "1 min");
      PostgresStore store = PostgresStore.join(Config.of(properties));
      open = store;
      return (Store)
          Proxy.newProxyInstance(
              getClass().getClassLoader(),
              new Class<?>[] {SharedStore.class, Refusing.class},
              (proxy, method, arguments) ->
                  method.getName().equals("topology")
                      ? InvocationHandler.invokeDefault(proxy, method)
                      : call(store, method, arguments));
    }

    @SuppressWarnings("unchecked") // It is the argument of submit.
    private Object call(PostgresStore store, Method method, Object[] arguments) throws Throwable {
      switch (method.getName()) {
        case "submit" -> {
          var batch = (List<StoreTransaction>) arguments[0];
          beforeCommit.accept(batch.stream().flatMap(each -> each.writes().stream()).toList());
          // A fake day saves the clock 17,280 times, and only the last of them counts.
          if (batch.isEmpty()) {
            unsavedMillis = (Long) arguments[1];
            return new SharedStore.Answer(
                new BitSet(), new BitSet(), List.of(), List.of(), Map.of(), 0, 0, 0);
          }
          unsavedMillis = null;
          arguments[0] = spoil(batch);
        }
        case "readLog" -> {
          // No other node writes to it, and a fake day has 432,000 polls.
          if (arguments[1].equals(Long.MAX_VALUE)) {
            return new SharedStore.Page(List.of(), (long) arguments[0]);
          }
        }
        case "scan" -> {
          if (arguments[0].equals(KeyRange.all(Space.DELIVERY))) {
            return sql.query(
                "SELECT DISTINCT last_position FROM sgs_log",
                row -> new Version(Key.of(Space.DELIVERY, row.getLong(1)), new byte[0]));
          }
        }
        case "close" -> {
          if (unsavedMillis != null) {
            store.submit(List.of(), unsavedMillis);
          }
          unsavedMillis = null;
          open = null;
        }
        default -> {}
      }
      try {
        boolean own = method.getDeclaringClass().isInstance(this);
        return method.invoke(own ? this : store, arguments);
      } catch (InvocationTargetException thrown) {
        throw thrown.getCause();
      }
    }

    private List<StoreTransaction> spoil(List<StoreTransaction> batch) {
      return refusals == null
          ? batch
          : batch.stream().map(each -> refusals.test(each) ? withStaleRead(each) : each).toList();
    }

    /** The database itself then refuses it, and whatever depends on it. */
    private static StoreTransaction withStaleRead(StoreTransaction transaction) {
      var reads = new ArrayList<>(transaction.reads());
      reads.add(new Version(Key.named(Space.ROOT, "never written"), new byte[1], 1));
      return Reflection.newProxy(
          StoreTransaction.class,
          (proxy, method, arguments) ->
              method.getName().equals("reads") ? reads : method.invoke(transaction, arguments));
    }

    @Override
    public void refuse(Predicate<StoreTransaction> refusals) {
      this.refusals = refusals;
    }

    @Override
    public void beforeCommit(Consumer<List<Version>> check) {
      beforeCommit = check;
    }

    void empty() {
      if (open != null) {
        open.close();
      }
      open = null;
      unsavedMillis = null;
      refusals = null;
      beforeCommit = writes -> {};
      sql.execute(EMPTY);
    }
  }
}
