package io.sgs.matchmaking;

import io.sgs.records.Feature;
import io.sgs.records.MapKind;
import io.sgs.records.Refusal;
import io.sgs.wire.players.RandomCodes;
import org.jspecify.annotations.Nullable;

/**
 * Players who want to play together. A player is in at most one party, and a party ends with its
 * last member. Use it inside transactions.
 *
 * <p>When a party's members or its leader change, or a member is no longer ready, the tickets of
 * all who are concerned are cancelled.
 */
public final class Parties {
  /** Each member's mirror of this kind shows their party. */
  public static final MapKind<PartyMember> ROSTER = MapKind.of("party", PartyMember.class);

  private static final int MAX_SIZE = 100;

  private Parties() {}

  /**
   * The {@linkplain PartyRequests requests} by which players form parties. With these included, a
   * player leaves their party when their session ends.
   *
   * @param maxSize from 1 to 100
   */
  public static Feature requests(int maxSize) {
    return new PartyHandlers(checked(maxSize));
  }

  /** Returns a player's party, or null. */
  public static @Nullable Party partyOf(String player) {
    StoredParty party = StoredParty.of(player);
    return party == null ? null : new Party(party.code, party.members(), party.isReady());
  }

  /**
   * Takes a player out of any party, makes them the leader of a new one, and returns its code.
   *
   * @param maxSize from 1 to 100
   */
  public static String create(String player, int maxSize) {
    StoredParty party = StoredParty.create(checked(maxSize));
    leave(player);
    party.add(player);
    return party.code;
  }

  /**
   * Moves a player to the party with this code. Its case, spaces and hyphens do not matter.
   *
   * @throws Refusal with {@code no_party} or {@code party_full}
   */
  public static void join(String player, String code) {
    StoredParty party = StoredParty.withCode(RandomCodes.asMeant(code));
    if (party == null) {
      throw new Refusal("no_party", "No party has that code.");
    } else if (party.members().contains(player)) {
      return;
    } else if (party.isFull()) {
      throw new Refusal("party_full", "That party is full.");
    }
    leave(player);
    party.add(player);
  }

  /** Takes a player out of their party, if any. The next member takes over from a leader. */
  public static void leave(String player) {
    StoredParty party = StoredParty.of(player);
    if (party != null) {
      party.remove(player);
    }
  }

  /**
   * Marks a member as ready, or not. The marks are cleared when the party gets a match.
   *
   * @throws Refusal with {@code no_party}
   */
  public static void setReady(String player, boolean ready) {
    StoredParty.required(player).setReady(player, ready);
  }

  /**
   * Makes a member the leader of their party.
   *
   * @throws Refusal with {@code no_party}
   */
  public static void setLeader(String player) {
    StoredParty.required(player).setLeader(player);
  }

  private static int checked(int maxSize) {
    if (maxSize < 1 || maxSize > MAX_SIZE) {
      throw new IllegalArgumentException(
          "A party cannot have %d players. Give a size from 1 to %d.".formatted(maxSize, MAX_SIZE));
    }
    return maxSize;
  }
}
