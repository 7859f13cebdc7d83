package io.sgs.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.sgs.app.AppContext;
import io.sgs.app.Job;
import io.sgs.app.Jobs;
import io.sgs.auth.Identity;
import io.sgs.auth.IdentityAuthenticator;
import io.sgs.auth.IdentityCredentials;
import io.sgs.auth.NamePasswordCredentials;
import io.sgs.kernel.ComponentRegistry;
import io.sgs.kernel.KernelRunnable;
import io.sgs.kernel.TaskScheduler;
import io.sgs.kernel.TransactionScheduler;
import io.sgs.service.Service;
import io.sgs.service.TransactionProxy;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Services, jobs and authenticators in the kit. */
class OutsideWorkTest {
  private static final List<String> paymentKeys = new CopyOnWriteArrayList<>();

  @RegisterExtension
  final TestServer server =
      TestServer.of(Arena.class)
          .set("sgs.app.services", Scribe.class.getName())
          .set("sgs.app.managers", ScribeManager.class.getName())
          .rerunningTransactions();

  /** Writes in the diary from threads of its own. */
  public static final class Scribe implements Service {
    final ExecutorService threads = Executors.newFixedThreadPool(4);
    final TransactionScheduler transactions;
    final TaskScheduler tasks;
    final Identity owner;

    public Scribe(Properties props, ComponentRegistry registry, TransactionProxy proxy) {
      transactions = registry.getComponent(TransactionScheduler.class);
      tasks = registry.getComponent(TaskScheduler.class);
      owner = proxy.getCurrentOwner();
    }

    Future<?> write(String line) {
      Callable<String> work =
          () -> {
            transactions.runTask(runnable(() -> Arena.get().diary.add(line)), owner);
            return line;
          };
      return threads.submit(work);
    }

    @Override
    public String getName() {
      return "scribe";
    }

    @Override
    public void ready() {}

    @Override
    public void shutdown() {
      threads.shutdown();
    }
  }

  public record ScribeManager(Scribe scribe) {}

  private static KernelRunnable runnable(Runnable body) {
    return new KernelRunnable() {
      @Override
      public String getBaseTaskType() {
        return "test";
      }

      @Override
      public void run() {
        body.run();
      }
    };
  }

  private Scribe scribe() {
    return server.call(() -> AppContext.getManager(ScribeManager.class).scribe());
  }

  @Test
  void aServicesOwnThreadsRunTransactionsBesideTheTests() throws Exception {
    Scribe scribe = scribe();
    TestPlayer alice = server.login("alice");
    var writes = new ArrayList<Future<?>>();
    for (int i = 0; i < 200; i++) {
      writes.add(scribe.write("line " + i));
      alice.send("hi");
    }
    for (Future<?> write : writes) {
      write.get();
    }

    assertThat(Arena.diaryOf(server)).hasSize(200).doesNotHaveDuplicates();
    assertThat(alice.takeTexts()).hasSize(200);
  }

  @Test
  void aServicesTaskFollowsTheClockAndItsFailureFailsTheTest() {
    Scribe scribe = scribe();
    long inAnHour = server.now().plusSeconds(3600).toEpochMilli();
    scribe.tasks.scheduleTask(runnable(List.of()::clear), scribe.owner, inAnHour);
    server.advance(Duration.ofMinutes(59));

    assertThatExceptionOfType(AssertionError.class)
        .isThrownBy(() -> server.advance(Duration.ofMinutes(1)))
        .withCauseInstanceOf(UnsupportedOperationException.class);
  }

  @Test
  void aCrashedServiceIsShutDownOnlyWhenTheTestEnds() {
    Scribe stopped = scribe();
    server.restart();
    Scribe crashed = scribe();
    server.crash();
    assertThat(stopped.threads.isShutdown()).isTrue();
    assertThat(crashed.threads.isShutdown()).isFalse();

    server.close();
    assertThat(crashed.threads.isShutdown()).isTrue();
  }

  private record Payment() implements Job<String> {
    @Override
    public String run(String key) throws IOException {
      paymentKeys.add(key);
      if (paymentKeys.size() == 1) {
        throw new IOException("The bank is away.");
      }
      return "paid";
    }

    @Override
    public void succeeded(String result) {
      Arena.get().diary.add(result);
    }

    @Override
    public void failed(Throwable cause) {
      Arena.get().diary.add("unpaid");
    }
  }

  @Test
  void aJobIsTriedAgainAfterACrashAndCallsBackOnce() {
    paymentKeys.clear();
    String key = server.call(() -> AppContext.getManager(Jobs.class).submit(new Payment()));
    assertThat(paymentKeys).containsExactly(key);
    server.crash();
    server.start();
    server.advance(Duration.ofSeconds(2));

    assertThat(paymentKeys).containsExactly(key, key);
    assertThat(Arena.diaryOf(server)).containsExactly("paid");
  }

  public record BrokenAuthenticator(Properties props) implements IdentityAuthenticator {
    @Override
    public String[] getSupportedCredentialTypes() {
      return new String[] {NamePasswordCredentials.TYPE_IDENTIFIER};
    }

    @Override
    public Identity authenticateIdentity(IdentityCredentials credentials) {
      throw new ArithmeticException("in an authenticator");
    }
  }

  @Test
  void anExceptionInAnAuthenticatorFailsTheTest() {
    server.set("sgs.app.authenticators", BrokenAuthenticator.class.getName());
    assertThatExceptionOfType(AssertionError.class)
        .isThrownBy(() -> server.login("alice"))
        .withCauseInstanceOf(ArithmeticException.class);
  }
}
