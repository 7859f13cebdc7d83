package io.sgs.engine.boot;

import io.sgs.engine.config.Config;
import io.sgs.engine.config.Settings;
import io.sgs.engine.service.Kernel;
import io.sgs.kernel.ComponentRegistry;
import io.sgs.service.Service;
import io.sgs.service.TransactionProxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** A configured service and its manager, both known to have the constructors that they need. */
record ServiceClass(GameClass<Service> service, @Nullable GameClass<Object> manager) {
  private static final Class<?>[] PARAMETERS = {
    Properties.class, ComponentRegistry.class, TransactionProxy.class
  };

  static List<ServiceClass> allOf(Config config) {
    List<String> services = config.get(Settings.SERVICES);
    List<String> managers = config.get(Settings.MANAGERS);
    var all = new ArrayList<ServiceClass>();
    for (int i = 0; i < services.size(); i++) {
      String manager = managers.isEmpty() ? "" : managers.get(i);
      if (!services.get(i).isEmpty()) {
        all.add(load(config, services.get(i), manager));
      } else if (!manager.isEmpty()) {
        throw new BootException(
            "%s names the class %s, but entry %d of %s is empty. Name its service there."
                .formatted(Settings.MANAGERS.key(), manager, i + 1, Settings.SERVICES.key()));
      }
    }
    return all;
  }

  private static ServiceClass load(Config config, String serviceName, String managerName) {
    var service = GameClass.load(config, Settings.SERVICES.key(), serviceName, Service.class);
    service.constructor(PARAMETERS);
    if (managerName.isEmpty()) {
      return new ServiceClass(service, null);
    }
    var manager = GameClass.load(config, Settings.MANAGERS.key(), managerName, Object.class);
    manager.constructorTaking(service.type());
    return new ServiceClass(service, manager);
  }

  Service newService(Properties properties, Kernel kernel) {
    return service.create(service.constructor(PARAMETERS), properties, kernel.components(), kernel);
  }

  @Nullable Object newManager(Service backing) {
    return manager == null
        ? null
        : manager.create(manager.constructorTaking(service.type()), backing);
  }
}
