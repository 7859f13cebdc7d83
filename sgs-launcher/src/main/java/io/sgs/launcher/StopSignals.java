package io.sgs.launcher;

import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * Hears SIGTERM, Ctrl-C and a closed terminal. A shutdown hook would not do: it makes a clean stop
 * exit with 143, and it races the hook in which java.util.logging drops its handlers. The JDK keeps
 * sun.misc.Signal for this purpose (JEP 260); it is called by reflection because javac's warning
 * about it cannot be turned off.
 */
final class StopSignals {
  private StopSignals() {}

  /** Returns a future that the first such signal completes. */
  static CompletableFuture<Void> listen() {
    var stopRequest = new CompletableFuture<Void>();
    try {
      Class<?> signal = Class.forName("sun.misc.Signal");
      Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
      Consumer<Object> stop = ignored -> stopRequest.complete(null);
      Object handler =
          MethodHandleProxies.asInterfaceInstance(
              handlerType,
              MethodHandles.publicLookup()
                  .findVirtual(
                      Consumer.class, "accept", MethodType.methodType(void.class, Object.class))
                  .bindTo(stop));
      for (String name : List.of("TERM", "INT", "HUP")) {
        try {
          signal
              .getMethod("handle", signal, handlerType)
              .invoke(null, signal.getConstructor(String.class).newInstance(name), handler);
        } catch (InvocationTargetException unavailable) {
          // Windows has no HUP, and -Xrs leaves every signal to the system.
        }
      }
    } catch (ReflectiveOperationException e) {
      Main.printError(
          "This Java lacks the module jdk.unsupported, so signals will stop the server abruptly.");
    }
    return stopRequest;
  }
}
