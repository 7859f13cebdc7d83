/**
 * Snowman: two teams of snowmen in a valley, each after the other's flag. Read {@link
 * io.sgs.example.snowman.SnowmanGame} first.
 *
 * <pre>
 * login   -> SnowmanGame -> Lobby -[enough players, or a Ticket is due]-> Match
 * message -> Player -+-> Snowman -> Scenery, Flag -> the match's channel -> its players
 * task    -> Robot --+          \-[a capture]-> Match -> Leaderboard
 * </pre>
 *
 * <p>Each login, message, disconnect and task is one transaction, so there are no locks here, and
 * nothing to save by hand.
 */
@NullMarked
package io.sgs.example.snowman;

import org.jspecify.annotations.NullMarked;
