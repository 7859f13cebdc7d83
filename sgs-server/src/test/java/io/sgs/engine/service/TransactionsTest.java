package io.sgs.engine.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.app.AppContext;
import io.sgs.app.ManagerNotFoundException;
import io.sgs.app.NameNotBoundException;
import io.sgs.app.ObjectNotFoundException;
import io.sgs.app.ResourceUnavailableException;
import io.sgs.app.Task;
import io.sgs.app.TransactionAbortedException;
import io.sgs.app.TransactionNotActiveException;
import io.sgs.app.util.ManagedSerializable;
import io.sgs.auth.Identity;
import io.sgs.auth.IdentityAuthenticator;
import io.sgs.auth.IdentityCredentials;
import io.sgs.auth.NamePasswordCredentials;
import io.sgs.engine.store.InMemoryStore;
import io.sgs.engine.store.Space;
import io.sgs.engine.testing.Journal;
import io.sgs.engine.testing.Player;
import io.sgs.engine.testing.TestWorld;
import io.sgs.service.Service;
import io.sgs.service.Transaction;
import io.sgs.service.TransactionListener;
import java.io.Serializable;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.MissingResourceException;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class TransactionsTest {
  private final TestWorld world =
      TestWorld.manual(Probe.settings("sgs.app.authenticators=" + Guilds.class.getName()));
  private final Probe probe = world.call(Probe::current);
  private final List<String> heard = new CopyOnWriteArrayList<>();

  @AfterEach
  void close() {
    world.close();
  }

  private TransactionListener listener(Runnable before, Runnable after) {
    return new TransactionListener() {
      @Override
      public void beforeCompletion() {
        before.run();
      }

      @Override
      public void afterCompletion(boolean committed) {
        after.run();
        heard.add(committed ? "committed" : "aborted");
      }

      @Override
      public String getTypeName() {
        return "ear";
      }
    };
  }

  private Transaction listen(Runnable before, Runnable after) {
    Transaction txn = Probe.current().proxy.getCurrentTransaction();
    TransactionListener listener = listener(before, after);
    txn.registerListener(listener);
    txn.registerListener(listener);
    return txn;
  }

  @Test
  void aListenerWritesBeforeTheCommitAndHearsOnceItIsDurable() {
    var durableNames = new AtomicInteger();
    world.run(
        () ->
            listen(
                () -> Journal.add("before"), () -> durableNames.set(world.count(Space.BINDING))));
    assertThat(heard).containsExactly("committed");
    assertThat(durableNames).hasValue(1);
    assertThat(Journal.of(world)).containsExactly("before");
  }

  @Test
  void eachAttemptIsATransactionOfItsOwn() {
    var attempts = new ArrayList<Transaction>();
    var again = new TransactionAbortedException("again");
    world.run(
        () -> {
          Transaction txn = listen(() -> {}, () -> {});
          attempts.add(txn);
          assertThat(probe.proxy.getCurrentTransaction()).isSameAs(txn);
          if (attempts.size() == 1) {
            txn.abort(again);
            assertThat(probe.proxy.getCurrentTransaction().isAborted()).isTrue();
          }
        });
    assertThat(heard).containsExactly("aborted", "committed");
    assertThat(attempts).extracting(Transaction::getAbortCause).containsExactly(again, null);
    assertThat(attempts.get(0).getId()).isNotEqualTo(attempts.get(1).getId());
    assertThatThrownBy(() -> attempts.get(1).abort(again))
        .isInstanceOf(TransactionNotActiveException.class);
    assertThatThrownBy(probe.proxy::getCurrentTransaction)
        .isInstanceOf(TransactionNotActiveException.class);
  }

  @Test
  void aFailureBeforeCompletionAbortsAndOneAfterItIsReported() {
    var veto = new IllegalStateException("veto");
    var attempts = new ArrayList<Transaction>();
    assertThatThrownBy(
            () ->
                world.run(
                    () -> {
                      Journal.add("rolled back");
                      attempts.add(
                          listen(
                              () -> {
                                throw veto;
                              },
                              () -> {
                                throw veto;
                              }));
                      listen(() -> {}, () -> {});
                    }))
        .isSameAs(veto);
    assertThat(attempts.get(0).getAbortCause()).isSameAs(veto);
    assertThat(heard).containsExactly("aborted");
    assertThat(world.failures())
        .containsExactly(new TestWorld.Failure("afterCompletion of ear", veto));
    assertThat(Journal.of(world)).isEmpty();
  }

  @Test
  void aTransactionKnowsItsTimes() {
    var limits = new ArrayList<Long>();
    world.run(
        () -> {
          long start = world.clock().wallMillis();
          world.clock().skip(Duration.ofMillis(150));
          Transaction txn = probe.proxy.getCurrentTransaction();
          assertThat(txn.getCreationTime()).isEqualTo(start);
          limits.add(txn.getTimeout());
          txn.checkTimeout();
          heard.add("in time");
        });
    assertThat(limits).containsExactly(100L, 30_000L);
    assertThat(heard).containsExactly("in time");
  }

  @Test
  void aBlockedListenerHoldsUpOnlyTransactionsWithListeners() {
    var unblock = new CompletableFuture<Void>();
    try (var threaded =
        TestWorld.threaded(new InMemoryStore(), Probe.settings("sgs.service.queue.max=1"))) {
      threaded.run(() -> listen(() -> {}, unblock::join));
      threaded.run(
          () -> {
            Journal.add("goes on");
            assertThatThrownBy(() -> listen(() -> {}, () -> {}))
                .isInstanceOf(ResourceUnavailableException.class)
                .hasMessageContaining("sgs.service.queue.max");
          });
      unblock.complete(null);
      threaded.run(() -> listen(() -> {}, () -> {}));
    }
    assertThat(heard).containsExactly("committed", "committed");
  }

  @Test
  void servicesHaveNamesOfTheirOwnAndFindObjectsById() {
    BigInteger id =
        world.call(
            () -> {
              var box = new ManagedSerializable<>("kept");
              probe.data.setServiceBinding("name", box);
              return probe.data.getObjectId(box);
            });
    world.restart();
    world.run(
        () -> {
          var data = Probe.current().data;
          assertThat(data.nextBoundName(null)).isNull();
          assertThat(data.nextServiceBoundName(null)).isEqualTo("name");
          assertThat(data.createReferenceForId(id).get())
              .isSameAs(data.getServiceBindingForUpdate("name"));
          data.removeServiceBinding("name");
          assertThatThrownBy(() -> data.getServiceBinding("name"))
              .isInstanceOf(NameNotBoundException.class);
          assertThatThrownBy(data.createReferenceForId(BigInteger.valueOf(Long.MAX_VALUE))::get)
              .isInstanceOf(ObjectNotFoundException.class);
          assertThatThrownBy(() -> data.createReferenceForId(id.negate()))
              .isInstanceOf(IllegalArgumentException.class);
        });
  }

  @Test
  void aLookUpNeedsExactlyOneMatch() {
    assertThat(probe.proxy.getService(Probe.class)).isSameAs(probe);
    assertThat(probe.components).containsExactly(probe.outside, probe.inside);
    assertThatThrownBy(() -> probe.proxy.getService(Service.class))
        .isInstanceOf(MissingResourceException.class);
    assertThatThrownBy(() -> probe.components.getComponent(String.class))
        .isInstanceOf(MissingResourceException.class);
    assertThatThrownBy(() -> world.run(() -> AppContext.getManager(Probe.class)))
        .isInstanceOf(ManagerNotFoundException.class);
  }

  @Test
  void theOwnerIsTheAuthenticatorsIdentityInCallbacksAndTheirTasks() {
    world.onLogin(
        session -> {
          Task note =
              (Task & Serializable)
                  () -> Journal.add(((Member) Probe.current().proxy.getCurrentOwner()).guild());
          AppContext.getTaskManager().scheduleTask(note, 1000);
          return new Player(
              session, (self, message) -> AppContext.getTaskManager().scheduleTask(note));
        });
    world.login("ann").send("hello");
    world.restart();
    world.advance(Duration.ofSeconds(1));
    assertThat(Journal.of(world))
        .containsExactly("guild of ann", "ann was cut off", "guild of ann");
  }

  record Member(String name, String guild) implements Identity, Serializable {
    @Override
    public String getName() {
      return name;
    }

    @Override
    public void notifyLoggedIn() {}

    @Override
    public void notifyLoggedOut() {}
  }

  public static final class Guilds implements IdentityAuthenticator {
    public Guilds(Properties properties) {}

    @Override
    public String[] getSupportedCredentialTypes() {
      return new String[] {NamePasswordCredentials.TYPE_IDENTIFIER};
    }

    @Override
    public Identity authenticateIdentity(IdentityCredentials credentials) {
      String name = ((NamePasswordCredentials) credentials).getName();
      return new Member(name, "guild of " + name);
    }
  }
}
