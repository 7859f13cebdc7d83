package guild;

import com.sun.sgs.impl.util.ManagedSerializable;
import com.sun.sgs.kernel.ComponentRegistry;
import com.sun.sgs.service.DataService;
import com.sun.sgs.service.Service;
import com.sun.sgs.service.TransactionProxy;
import java.math.BigInteger;
import java.util.Properties;

public class HeraldService implements Service {
  private final String town;
  private final TransactionProxy proxy;

  public HeraldService(Properties props, ComponentRegistry registry, TransactionProxy proxy) {
    this.town = props.getProperty("town");
    this.proxy = proxy;
  }

  String speaker() {
    DataService data = proxy.getService(DataService.class);
    int notes = 0;
    for (BigInteger id = data.nextObjectId(null); id != null; id = data.nextObjectId(id)) {
      if (data.createReferenceForId(id).get() instanceof ManagedSerializable) {
        notes++;
      }
    }
    return proxy.getCurrentOwner().getName() + " of " + town + ", with " + notes + " notes";
  }

  public String getName() {
    return "herald";
  }

  public void ready() {}

  public void shutdown() {}
}
