package io.sgs.engine.admin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import io.sgs.app.AppContext;
import io.sgs.app.AppListener;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.CurrentTransaction;
import io.sgs.app.DataManager;
import io.sgs.app.Delivery;
import io.sgs.app.ManagedObject;
import io.sgs.app.ManagedReference;
import io.sgs.app.Task;
import io.sgs.engine.testing.LineClient;
import io.sgs.engine.testing.TestWorld;
import io.sgs.server.SgsServer;
import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.Semaphore;

/** A small game with something for each report, on a real server with an admin port. */
final class Bazaar implements AutoCloseable {
  static final String MARKUP = "<img/src=x/onerror=alert(1)>";

  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  // A shopper who takes a permit waits, in the middle of its transaction, until a raid is over.
  private static final Semaphore toLose = new Semaphore(0);
  private static final Semaphore browsing = new Semaphore(0);
  private static final Semaphore raided = new Semaphore(0);

  static final class Stall implements ManagedObject, Serializable {
    long gold = Long.MAX_VALUE;
    String sign = MARKUP;
    ManagedReference<Stall> neighbour;

    /** The one that is bound as "corner" is reached by reference alone. */
    static Stall named(String name) {
      var main = (Stall) AppContext.getDataManager().getBinding("main");
      return name.equals("main") ? main : main.neighbour.get();
    }
  }

  static final class Atlas implements ManagedObject, Serializable {
    final byte[] pages = new byte[50_000];
  }

  record Restock() implements Task, Serializable {
    @Override
    public void run() {}
  }

  static final class Audit implements Task, ManagedObject, Serializable {
    @Override
    public void run() {}
  }

  record Raid(String stall, ManagedReference<ClientSession> raider) implements Task, Serializable {
    @Override
    public void run() {
      Stall.named(stall).gold--;
      raider.get().send(UTF_8.encode("raided"));
    }
  }

  record Shopper(ManagedReference<ClientSession> session)
      implements ClientSessionListener, Serializable {
    @Override
    public void receivedMessage(ByteBuffer message) {
      String[] words = UTF_8.decode(message).toString().split(" ", -1);
      if (words[0].equals("raid")) {
        AppContext.getTaskManager().scheduleTask(new Raid(words[1], session));
        return;
      }
      if (words[0].equals("name")) {
        AppContext.getManager(CurrentTransaction.class).setName(words[1]);
      }
      if (words[0].equals("buy")) {
        Stall.named(words[1]).gold--;
      }
      if (toLose.tryAcquire()) {
        browsing.release();
        raided.acquireUninterruptibly();
      }
      if (words[0].equals("nap")) {
        Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(30));
      }
      session.get().send(UTF_8.encode("done"));
    }

    @Override
    public void disconnected(boolean graceful) {
      AppContext.getDataManager()
          .setBinding("left." + session.get().getName(), Stall.named("main"));
    }
  }

  public static final class Game implements AppListener, Serializable {
    @Override
    public void initialize(Properties properties) {
      DataManager data = AppContext.getDataManager();
      var main = new Stall();
      main.neighbour = data.createReference(new Stall());
      data.setBinding("main", main);
      data.setBinding("corner", main.neighbour.get());
      // More than one page of a scan comes before the largest object.
      for (int i = 0; i < 600; i++) {
        AppContext.getTaskManager().scheduleTask(new Restock(), 3_600_000);
      }
      AppContext.getTaskManager().schedulePeriodicTask(new Audit(), 3_600_000, 3_600_000);
      data.setBinding("atlas", new Atlas());
      for (int i = 0; i < 150; i++) {
        data.setBinding("stall." + (100 + i), main);
      }
      AppContext.getChannelManager().createChannel(MARKUP, null, Delivery.RELIABLE);
      for (int i = 0; i < 100; i++) {
        AppContext.getChannelManager().createChannel("aisle." + (100 + i), null, Delivery.RELIABLE);
      }
    }

    @Override
    public ClientSessionListener loggedIn(ClientSession session) {
      AppContext.getChannelManager().getChannel(MARKUP).join(session);
      return new Shopper(AppContext.getDataManager().createReference(session));
    }
  }

  final SgsServer server;
  private final Path root;
  private final List<LineClient> clients = new ArrayList<>();

  Bazaar(Path root, String... more) {
    this.root = root;
    Properties settings =
        TestWorld.settings(
            "sgs.app.listener=" + Game.class.getName(),
            "sgs.app.root=" + root,
            "sgs.task.timeout=1 min",
            "sgs.net.protocol=line",
            "sgs.admin.port=0");
    for (String setting : more) {
      String[] pair = setting.split("=", 2);
      settings.setProperty(pair[0], pair[1]);
    }
    server = SgsServer.start(settings);
  }

  LineClient connect(String name) throws IOException {
    var client = new LineClient(server.port());
    clients.add(client);
    return client.type("login " + name);
  }

  LineClient logIn(String name) throws IOException {
    LineClient client = connect(name);
    assertThat(client.next()).isEqualTo("welcome");
    assertThat(client.next()).contains(MARKUP);
    return client;
  }

  /** Makes the shopper lose exactly so many races for a stall to the raider's task. */
  static void race(LineClient shopper, LineClient raider, String stall, int times)
      throws IOException {
    for (int i = 0; i < times; i++) {
      toLose.release();
      shopper.type("send buy " + stall);
      browsing.acquireUninterruptibly();
      assertThat(raider.type("send raid " + stall).next()).isEqualTo("message raided");
      raided.release();
      assertThat(shopper.next()).isEqualTo("message done");
    }
  }

  String url() {
    return "http://127.0.0.1:" + server.adminPort() + "/";
  }

  String token() throws IOException {
    return Files.readString(root.resolve("admin.token")).strip();
  }

  /** Returns the status, a space and the body. */
  String ask(String method, String path, boolean withToken)
      throws IOException, InterruptedException {
    var request =
        HttpRequest.newBuilder(URI.create(url() + path))
            .method(method, HttpRequest.BodyPublishers.noBody());
    if (withToken) {
      request.header("Authorization", "Bearer " + token());
    }
    HttpResponse<String> response =
        HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
    return response.statusCode() + " " + response.body().strip();
  }

  /** With single quotes, and without this class's name before those nested in it. */
  String get(String path) throws IOException, InterruptedException {
    return ask("GET", path, false).replace('"', '\'').replace(Bazaar.class.getName() + "$", "");
  }

  @Override
  public void close() throws IOException {
    server.close();
    for (LineClient client : clients) {
      client.close();
    }
  }
}
