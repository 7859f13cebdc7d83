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
 *
 * <p>A session that outlives its links is a {@code ResumableSession}, with a {@code
 * ResumableConnection} for each link; what they all share is in {@code Resumption}. In a cluster a
 * session has a {@code Home} node, which a {@code Move} changes, and the {@code SharedRoster} keeps
 * each player to one session across the nodes.
 */
@NullMarked
package io.sgs.engine.session;

import org.jspecify.annotations.NullMarked;
