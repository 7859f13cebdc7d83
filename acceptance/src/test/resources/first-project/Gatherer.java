import io.sgs.records.Mirror;
import io.sgs.records.SimpleRecordClient;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;

/** A Java client of 0.1.0's village. It gathers an apple after each login, and after a resume. */
public class Gatherer implements SimpleRecordClient.Listener {
  public record Stack(int count) {}

  private final CompletableFuture<Void> resumed = new CompletableFuture<>();
  private final CompletableFuture<Void> ended = new CompletableFuture<>();
  private final SimpleRecordClient client = new SimpleRecordClient(this);
  private final Mirror<Stack> bag = client.mirror("bag", Stack.class);

  public static void main(String[] arguments) {
    var before = new Gatherer();
    before.logIn(arguments[0]);
    CompletableFuture.anyOf(before.resumed, before.ended).join();
    before.gather("resumed");
    before.logOut();

    var after = new Gatherer();
    after.logIn(arguments[0]);
    after.logOut();
    System.exit(0);
  }

  private void logIn(String port) {
    var settings = new Properties();
    settings.putAll(Map.of("host", "127.0.0.1", "port", port, "resume", "true"));
    client.login("ann", "", settings).join();
    gather("logged in");
  }

  private void gather(String event) {
    client.request("Gather", Map.of()).join();
    System.out.println(event + ", and has " + bag.get("APPLE").count() + " apples");
  }

  private void logOut() {
    client.logout(false);
    ended.join();
  }

  @Override
  public void reconnected() {
    resumed.complete(null);
  }

  @Override
  public void disconnected(boolean graceful, String reason) {
    ended.complete(null);
  }
}
