/**
 * A player's life, from the login frame to {@code disconnected}.
 *
 * <pre>
 * login -[pool]-> Authentication -> Roster -> Login, Message..., Departure -[worker]-> the game
 * </pre>
 *
 * A {@link io.sgs.engine.session.Session} is the part in memory, which has the link and the inbox;
 * a {@link io.sgs.engine.session.SessionObject} is the stored part, which game code sees. Read
 * {@link io.sgs.engine.session.Sessions} first.
 */
@NullMarked
package io.sgs.engine.session;

import org.jspecify.annotations.NullMarked;
