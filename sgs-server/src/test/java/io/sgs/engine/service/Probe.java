package io.sgs.engine.service;

import io.sgs.app.AppContext;
import io.sgs.kernel.ComponentRegistry;
import io.sgs.kernel.KernelRunnable;
import io.sgs.kernel.TaskScheduler;
import io.sgs.kernel.TransactionScheduler;
import io.sgs.service.DataService;
import io.sgs.service.Service;
import io.sgs.service.TaskService;
import io.sgs.service.TransactionProxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** A service that hands a test all that it was given. It is its own manager's only content. */
public final class Probe implements Service {
  public record Manager(Probe probe) {}

  interface Body {
    void run() throws Exception;
  }

  final ComponentRegistry components;
  final TransactionProxy proxy;
  final TaskScheduler outside;
  final TransactionScheduler inside;
  final DataService data;
  final TaskService tasks;

  public Probe(Properties properties, ComponentRegistry components, TransactionProxy proxy) {
    this.components = components;
    this.proxy = proxy;
    this.outside = components.getComponent(TaskScheduler.class);
    this.inside = components.getComponent(TransactionScheduler.class);
    this.data = proxy.getService(DataService.class);
    this.tasks = proxy.getService(TaskService.class);
  }

  static String[] settings(String... more) {
    var all = new ArrayList<>(List.of(more));
    all.add("sgs.app.services=" + Probe.class.getName());
    all.add("sgs.app.managers=" + Manager.class.getName());
    return all.toArray(String[]::new);
  }

  static Probe current() {
    return AppContext.getManager(Manager.class).probe();
  }

  static KernelRunnable task(Body body) {
    return new KernelRunnable() {
      @Override
      public String getBaseTaskType() {
        return "probing";
      }

      @Override
      public void run() throws Exception {
        body.run();
      }
    };
  }

  String ownerName() {
    return proxy.getCurrentOwner().getName();
  }

  @Override
  public String getName() {
    return "probe";
  }

  @Override
  public void ready() {}

  @Override
  public void shutdown() {}
}
