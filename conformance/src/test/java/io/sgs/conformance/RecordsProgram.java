package io.sgs.conformance;

import static io.sgs.conformance.Transcript.JSON;

import com.fasterxml.jackson.databind.JsonNode;
import io.sgs.accounts.Account;
import io.sgs.accounts.client.AccountClient;
import io.sgs.accounts.client.LoginRefusedException;
import io.sgs.conformance.Games.Walker;
import io.sgs.conformance.JavaAdapter.Reporter;
import io.sgs.records.Mirror;
import io.sgs.records.MirrorListener;
import io.sgs.records.Request;
import io.sgs.records.RequestFailedException;
import io.sgs.records.SimpleRecordClient;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** The layer "records" on {@link SimpleRecordClient} and {@link AccountClient}. */
final class RecordsProgram
    implements JavaAdapter.Program, SimpleRecordClient.Listener, MirrorListener<Walker> {
  private static final Map<String, Class<? extends Request<?>>> REQUESTS =
      Map.of("Say", Games.Say.class, "Put", Games.Put.class, "Watch", Games.Watch.class);

  private final SimpleRecordClient client = new SimpleRecordClient(this);
  private final Mirror<Walker> zone = client.mirror("zone", Walker.class);
  private final AccountClient accounts;
  private final Properties server;
  private final Reporter out;

  RecordsProgram(Properties server, Path deviceFile, Reporter out) {
    this.server = server;
    this.out = out;
    accounts = new AccountClient(client, server, deviceFile);
    client.setVersion(Integer.parseInt(server.getProperty("version", "0")));
    client.on(Games.Said.class, said -> out.tell("event", "Said", said));
    zone.listen(this);
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // The outcome is reported as an event.
  public void run(String command, JsonNode arguments) {
    String name = arguments.path(1).asText();
    switch (command) {
      case "login" ->
          client
              .login(name, arguments.get(2).asText(), server)
              .whenComplete((accepted, failure) -> tellOfLogin(failure));
      case "request" ->
          client
              .request((Request<?>) JSON.convertValue(arguments.get(2), REQUESTS.get(name)))
              .whenComplete((answer, failure) -> tellOutcome(name, answer, failure));
      case "account" ->
          account(name, arguments.path(2).textValue(), arguments.path(3).textValue())
              .whenComplete((answer, failure) -> tellOutcome(name, answer, failure));
      default -> throw new AssertionError("There is no command " + command);
    }
  }

  private CompletableFuture<?> account(String method, String first, String second) {
    return switch (method) {
      case "login" -> first == null ? accounts.login() : accounts.login(first, second);
      case "loginWithToken" -> accounts.loginWithToken(first);
      case "remember" -> accounts.remember();
      case "signOut" -> accounts.signOut();
      case "changePassword" -> accounts.changePassword(first, second);
      default -> throw new AssertionError("Accounts have no method " + method);
    };
  }

  private void tellOfLogin(Throwable failure) {
    if (failure == null) {
      out.tell("loggedIn");
    } else {
      out.tell("loginFailed", failure.getMessage());
    }
  }

  private void tellOutcome(String name, Object answer, Throwable failure) {
    if (failure instanceof CompletionException) {
      tellOutcome(name, answer, failure.getCause());
    } else if (failure instanceof RequestFailedException refusal) {
      out.tell("failed", name, refusal.code(), refusal.getMessage(), refusal.field());
    } else if (failure != null) {
      String code = failure instanceof LoginRefusedException refusal ? refusal.code() : null;
      out.tell("failed", name, code, failure.getMessage(), null);
    } else if (answer instanceof Account account) {
      out.tell(
          "answer",
          name,
          Map.of(
              "id", account.id(), "displayName", account.displayName(), "guest", account.guest()));
    } else {
      out.tell("answer", name, answer);
    }
  }

  @Override
  public void stop() {
    try {
      client.logout(true);
    } catch (IllegalStateException notConnected) {
      // There is no session to end.
    }
  }

  @Override
  public void reconnecting() {
    out.tell("reconnecting");
  }

  @Override
  public void reconnected() {
    out.tell("reconnected");
  }

  @Override
  public void disconnected(boolean graceful, String reason) {
    out.tell("disconnected", graceful, reason);
  }

  @Override
  public void added(String key, Walker value) {
    out.tell("added", key, value);
  }

  @Override
  public void changed(String key, Walker value, Walker previous) {
    out.tell("changed", key, value, previous);
  }

  @Override
  public void removed(String key, Walker previous) {
    out.tell("removed", key, previous);
  }

  @Override
  public void ready() {
    out.tell("ready");
  }

  @Override
  public void updated() {
    out.tell("updated", zone.entries());
  }
}
