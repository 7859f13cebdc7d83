package io.sgs.matchmaking;

import java.util.List;

/**
 * A copy of a party.
 *
 * @param code what others join by
 * @param members the leader comes first
 * @param ready whether every member but the leader has said so
 */
public record Party(String code, List<String> members, boolean ready) {
  /** The member who starts its matches. */
  public String leader() {
    return members.get(0);
  }
}
