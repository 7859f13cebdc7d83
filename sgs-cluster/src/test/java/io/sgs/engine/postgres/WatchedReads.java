package io.sgs.engine.postgres;

import com.google.common.reflect.Reflection;
import io.sgs.engine.cluster.SharedStore;
import io.sgs.engine.config.Config;
import io.sgs.engine.store.Store;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** Stands between a node and the real database. It notes each read, and can hold its answer. */
final class WatchedReads {
  private static final List<String> READS =
      List.of("read", "readFirst", "skim", "reserve", "classId", "classDescription");

  /** The names of the store's methods, one for each round trip. */
  final List<String> trips = new CopyOnWriteArrayList<>();

  /** It is given the method's name once the database has answered, and may block or throw. */
  volatile Consumer<String> onAnswer = name -> {};

  private final SharedStore.ReadLimits limits;

  WatchedReads(int waitingAttempts) {
    limits = new SharedStore.ReadLimits(1, waitingAttempts);
  }

  Store open(Config config) {
    PostgresStore store = PostgresStore.join(config);
    return Reflection.newProxy(
        SharedStore.class,
        (proxy, method, arguments) ->
            switch (method.getName()) {
              case "topology" -> InvocationHandler.invokeDefault(proxy, method);
              case "readLimits" -> limits;
              default -> call(store, method, arguments);
            });
  }

  private Object call(PostgresStore store, Method method, Object[] arguments) throws Throwable {
    Object answer;
    try {
      answer = method.invoke(store, arguments);
    } catch (InvocationTargetException thrown) {
      throw thrown.getCause();
    }
    if (READS.contains(method.getName())) {
      trips.add(method.getName());
      onAnswer.accept(method.getName());
    }
    return answer;
  }

  long count(String method) {
    return trips.stream().filter(method::equals).count();
  }
}
