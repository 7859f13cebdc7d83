package io.sgs.engine.service;

import io.sgs.engine.net.Events;
import io.sgs.kernel.ComponentRegistry;
import io.sgs.kernel.KernelRunnable;
import io.sgs.kernel.TransactionScheduler;
import io.sgs.service.SingletonService;
import io.sgs.service.TransactionProxy;
import java.util.Properties;
import java.util.function.Consumer;

/** A singleton service that reports each call, after the value of its node's setting "node". */
public class Announcer implements SingletonService {
  public static final String LISTED = "sgs.app.services=" + Announcer.class.getName();
  public static final Events CALLS = new Events();

  /** Is shown each report in the call that made it, where it may block or throw. */
  public static volatile Consumer<String> during = call -> {};

  private final String node;
  private final TransactionScheduler transactions;
  private final TransactionProxy proxy;

  public Announcer(Properties settings, ComponentRegistry components, TransactionProxy proxy) {
    this.node = settings.getProperty("node", "lone");
    this.transactions = components.getComponent(TransactionScheduler.class);
    this.proxy = proxy;
  }

  public static void reset() {
    CALLS.drain();
    during = call -> {};
  }

  @Override
  public void activate(long epoch) {
    report("activate " + epoch + (proxy.inTransaction() ? " in a transaction" : ""));
  }

  @Override
  public void deactivate() {
    report("deactivate, and " + (commits() ? "commits" : "commits nothing"));
  }

  private boolean commits() {
    var nothing =
        new KernelRunnable() {
          @Override
          public String getBaseTaskType() {
            return "nothing";
          }

          @Override
          public void run() {}
        };
    try {
      transactions.runTask(nothing, proxy.getCurrentOwner());
      return true;
    } catch (Exception refused) {
      return false;
    }
  }

  private void report(String call) {
    CALLS.add(node + " " + call);
    during.accept(node + " " + call);
  }

  @Override
  public String getName() {
    return "announcer";
  }

  @Override
  public void ready() {}

  @Override
  public void shutdown() {
    report("shutdown");
  }
}
