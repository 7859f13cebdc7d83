package io.sgs.matchmaking;

import io.sgs.accounts.Accounts;
import io.sgs.app.AppContext;
import io.sgs.app.ClientSession;
import io.sgs.app.DataManager;
import io.sgs.app.ManagedObject;
import io.sgs.app.ManagerNotFoundException;
import io.sgs.records.MirroredMap;
import io.sgs.records.Refusal;
import io.sgs.wire.players.PartyRoster;
import io.sgs.wire.players.RandomCodes;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A party, which is bound to a name for its code and one for each member. It keeps its roster and
 * its members' tickets in step with itself. Stored.
 */
final class StoredParty implements PartyRoster, ManagedObject, Serializable {
  private static final long serialVersionUID = 1;
  private static final String CODES = "sgs.matchmaking/party/";

  private static final int CODE_LENGTH = 8;

  final String code;
  private final int maxSize;

  /** The leader comes first. */
  private final List<String> members = new ArrayList<>();

  private final List<String> ready = new ArrayList<>();

  private StoredParty(String code, int maxSize) {
    this.code = code;
    this.maxSize = maxSize;
  }

  static StoredParty create(int maxSize) {
    String code;
    do {
      code = RandomCodes.next(CODE_LENGTH);
    } while (withCode(code) != null);
    var party = new StoredParty(code, maxSize);
    data().setBinding(CODES + code, party);
    return party;
  }

  static @Nullable StoredParty withCode(String code) {
    return code.length() == CODE_LENGTH
        ? data().findBinding(CODES + code, StoredParty.class)
        : null;
  }

  static @Nullable StoredParty of(String player) {
    return (StoredParty) PartyRoster.of(player);
  }

  static StoredParty required(String player) {
    StoredParty party = of(player);
    if (party == null) {
      throw new Refusal("no_party", "You are not in a party.");
    }
    return party;
  }

  static void clearReadyMarks(String player) {
    StoredParty party = of(player);
    if (party != null) {
      party.ready.clear();
      party.publish();
    }
  }

  List<String> members() {
    return List.copyOf(members);
  }

  boolean isFull() {
    return members.size() >= maxSize;
  }

  boolean isReady() {
    return ready.containsAll(members.subList(1, members.size()));
  }

  void checkLeader(String player) {
    if (!isLeader(player)) {
      throw new Refusal("not_leader", "Only the party's leader can do that.");
    }
  }

  void add(String player) {
    members.add(player);
    cancelTicketOf(player);
    cancelTicketOf(members.get(0));
    data().setBinding(MEMBERS + player, this);
    publish();
    ClientSession session = StoredTicket.sessionOf(player);
    if (session != null) {
      roster().subscribe(session);
    }
  }

  void remove(String player) {
    cancelTicketOf(player);
    members.remove(player);
    ready.remove(player);
    data().removeBinding(MEMBERS + player);
    if (members.isEmpty()) {
      roster().delete();
      data().removeBinding(CODES + code);
      data().removeObject(this);
      return;
    }
    ClientSession session = StoredTicket.sessionOf(player);
    if (session != null) {
      roster().unsubscribe(session);
    }
    roster().remove(player);
    publish();
  }

  void setReady(String player, boolean isReady) {
    ready.remove(player);
    if (isReady) {
      ready.add(player);
    } else {
      cancelTicketOf(player);
    }
    publish();
  }

  void setLeader(String player) {
    if (!isLeader(player)) {
      cancelTicketOf(player);
      members.remove(player);
      members.add(0, player);
      publish();
    }
  }

  private boolean isLeader(String player) {
    return members.get(0).equals(player);
  }

  @Override
  public void publish() {
    UnaryOperator<String> names = displayNames();
    for (String member : members) {
      boolean leads = isLeader(member);
      roster()
          .put(
              member, new PartyMember(names.apply(member), leads, leads || ready.contains(member)));
    }
  }

  private static UnaryOperator<String> displayNames() {
    try {
      return Accounts.get()::displayName;
    } catch (ManagerNotFoundException noAccounts) {
      return UnaryOperator.identity();
    }
  }

  private MirroredMap<PartyMember> roster() {
    return Parties.ROSTER.map(code);
  }

  private static void cancelTicketOf(String player) {
    StoredTicket.cancel(player, LeftQueueReason.PARTY_CHANGED);
  }

  private static DataManager data() {
    return AppContext.getDataManager();
  }
}
