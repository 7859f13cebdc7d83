/**
 * Snowman: two teams of snowmen in a valley. Read {@link io.sgs.example.snowman.SnowmanGame} first.
 *
 * <pre>
 * login -> SnowmanGame -> Lobby -[enough players]-> Match -> its channel -> every player
 * message -> Player -> Snowman or Match
 * </pre>
 *
 * <p>Each login, message and disconnect is one transaction, so there are no locks here, and nothing
 * to save by hand.
 */
@NullMarked
package io.sgs.example.snowman;

import org.jspecify.annotations.NullMarked;
