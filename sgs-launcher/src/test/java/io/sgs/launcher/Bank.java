package io.sgs.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.Uninterruptibles;
import io.sgs.app.AppContext;
import io.sgs.app.AppListener;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.DataManager;
import io.sgs.app.ManagedObject;
import io.sgs.app.ManagedReference;
import io.sgs.app.NameNotBoundException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Properties;
import java.util.Scanner;
import java.util.SplittableRandom;
import java.util.StringJoiner;

/** A game of transfers between accounts, with commands that misbehave. */
public final class Bank implements AppListener, Serializable {
  static final int ACCOUNTS = 8;
  static final long OPENING_BALANCE = 1_000_000;

  private static final long serialVersionUID = 1;

  /** A player's n-th transfer is fixed, so balances follow from how many each has made. */
  record Transfer(int from, int to, int amount) {
    static Transfer of(String player, long number) {
      var random = new SplittableRandom(player.hashCode() * 1_000_003L + number);
      return new Transfer(
          random.nextInt(ACCOUNTS), random.nextInt(ACCOUNTS), random.nextInt(1, 100));
    }
  }

  /** Fills the log, so that the store flushes and compacts. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Ballast(byte[] bytes) implements ManagedObject, Serializable {}

  private static final class Amount implements ManagedObject, Serializable {
    private static final long serialVersionUID = 1;
    long value;
  }

  @Override
  public void initialize(Properties props) {
    for (int account = 0; account < ACCOUNTS; account++) {
      amount("account." + account).value = OPENING_BALANCE;
    }
  }

  @Override
  public ClientSessionListener loggedIn(ClientSession session) {
    return new Teller(AppContext.getDataManager().createReference(session));
  }

  private static Amount amount(String name) {
    DataManager data = AppContext.getDataManager();
    try {
      return (Amount) data.getBinding(name);
    } catch (NameNotBoundException first) {
      var amount = new Amount();
      data.setBinding(name, amount);
      return amount;
    }
  }

  private record Teller(ManagedReference<ClientSession> session)
      implements ClientSessionListener, Serializable {
    @Override
    public void receivedMessage(ByteBuffer message) {
      String command = UTF_8.decode(message).toString();
      session.get().send(UTF_8.encode(command.equals("audit") ? audit() : transfer()));
      switch (command) {
        case "throw" -> throw new IllegalStateException("a bug");
        case "overflow" -> overflow(0);
        case "overflow-in-engine" -> overflowInTheEngine(0);
        case "log" -> java.util.logging.Logger.getLogger("bank").info("ledger ".repeat(500));
        case "print" -> System.out.println("ledger ".repeat(500));
        case "spin" -> spin();
        case "hog" -> hog();
        case "heavy" ->
            AppContext.getDataManager().createReference(new Ballast(new byte[64 << 10]));
        case "wait" -> {
          System.out.println("waiting");
          new Scanner(System.in, UTF_8).nextLine();
          // Slow work, which a server that did not wait for it would cut off.
          Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(300));
        }
        default -> {}
      }
    }

    private String transfer() {
      String player = session.get().getName();
      long number = ++amount("made." + player).value;
      Transfer transfer = Transfer.of(player, number);
      amount("account." + transfer.from()).value -= transfer.amount();
      amount("account." + transfer.to()).value += transfer.amount();
      return "made " + number;
    }

    @Override
    public void disconnected(boolean graceful) {}
  }

  /** Every name and its amount, as {@code name=amount}, in one transaction that writes nothing. */
  private static String audit() {
    DataManager data = AppContext.getDataManager();
    var entries = new StringJoiner(" ");
    for (String name = data.nextBoundName(null); name != null; name = data.nextBoundName(name)) {
      entries.add(name + "=" + amount(name).value);
    }
    return entries.toString();
  }

  private static int overflow(int depth) {
    return depth < 0 ? 0 : overflow(depth + 1) + 1;
  }

  /** Creates objects on the way down, so the stack runs out inside a manager. */
  private static void overflowInTheEngine(int depth) {
    if (depth % 16 == 0) {
      amount("absent." + depth);
    }
    if (depth >= 0) {
      overflowInTheEngine(depth + 1);
    }
  }

  private static void hog() {
    var hoard = new ArrayList<long[]>();
    while (hoard.size() < Integer.MAX_VALUE) {
      hoard.add(new long[1024]);
    }
  }

  private static void spin() {
    System.out.println("spinning");
    while (true) {
      Thread.onSpinWait();
    }
  }
}
