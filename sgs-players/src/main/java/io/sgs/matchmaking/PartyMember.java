package io.sgs.matchmaking;

import java.io.Serializable;

/**
 * An entry of {@link Parties#ROSTER}, under the member's id. The map's id is the party's code.
 *
 * @param name the member's display name, or without accounts, their id
 * @param ready always true for the leader
 */
public record PartyMember(String name, boolean leader, boolean ready) implements Serializable {}
