package io.sgs.perf.script;

import static java.util.Objects.requireNonNull;

import io.sgs.bot.Bot;
import io.sgs.perf.generator.Client;
import io.sgs.perf.generator.Plan;
import io.sgs.perf.generator.Script;
import io.sgs.perf.generator.Shard;
import java.lang.reflect.Constructor;
import java.util.function.Supplier;

/**
 * Makes the clients of a plan, whose script is the name of their class. Such a class has a
 * constructor that takes a {@link Shard} and the client's number.
 */
public final class Scripts {
  private Scripts() {}

  /** Bots come from {@code bots}. The servers of earlier releases call this method too. */
  public static Script of(Plan plan, ClassLoader bots) {
    if (plan.script().equals(BotClient.class.getName())) {
      Supplier<Bot> factory = Bots.load(requireNonNull(plan.shape().bot()), bots);
      return (shard, number) -> new BotClient(shard, number, factory.get());
    }
    Constructor<? extends Client> constructor = constructorOf(plan.script());
    return (shard, number) -> {
      try {
        return constructor.newInstance(shard, number);
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException("Cannot create the client " + plan.script() + ".", e);
      }
    };
  }

  /** Runs no code of the class unless it is a client: a drone is given the name over a socket. */
  private static Constructor<? extends Client> constructorOf(String name) {
    try {
      Constructor<? extends Client> constructor =
          Class.forName(name, false, Scripts.class.getClassLoader())
              .asSubclass(Client.class)
              .getDeclaredConstructor(Shard.class, int.class);
      constructor.setAccessible(true);
      return constructor;
    } catch (ReflectiveOperationException | ClassCastException e) {
      throw new IllegalArgumentException(
          "This generator has no client named "
              + name
              + ". Run the harness and its drones from the same release.",
          e);
    }
  }
}
