package guild;

import com.sun.sgs.kernel.ComponentRegistry;
import com.sun.sgs.service.Service;
import com.sun.sgs.service.TransactionProxy;
import java.util.Properties;

public class HeraldService implements Service {
  private final String town;
  private final TransactionProxy proxy;

  public HeraldService(Properties props, ComponentRegistry registry, TransactionProxy proxy) {
    this.town = props.getProperty("town");
    this.proxy = proxy;
  }

  String speaker() {
    return proxy.getCurrentOwner().getName() + " of " + town;
  }

  public String getName() {
    return "herald";
  }

  public void ready() {}

  public void shutdown() {}
}
