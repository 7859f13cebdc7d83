/**
 * A player's life, from the login frame to {@code disconnected}.
 *
 * <pre>
 * login   -[pool]-> Authentication -> Roster -> Login --------.
 * message -[event loop]-> Connection -> Session -> Message ---+-> strand -[worker]-> the game
 * close   -[event loop]-> Connection -> Session -> Departure -'
 *
 * the game -> SessionObject.send -[release]-> LiveSessions -> Connection -[event loop]-> link
 * </pre>
 *
 * A {@link io.sgs.engine.session.Session} is the part in memory, which has the link and the inbox;
 * a {@link io.sgs.engine.session.SessionObject} is the stored part, which game code sees. Read
 * {@link io.sgs.engine.session.Sessions} first. In a cluster a session has a {@code Home} node, and
 * the {@code SharedRoster} keeps each player to one session across the nodes.
 *
 * <p>A session here ends with its link. The package {@code resume} builds on this one for those
 * that outlive their link, their boot or their node.
 */
@NullMarked
package io.sgs.engine.session;

import org.jspecify.annotations.NullMarked;
