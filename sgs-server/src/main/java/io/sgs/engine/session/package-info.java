/**
 * Sessions and channels: a player's life from the login frame to {@code disconnected}.
 *
 * <pre>
 * login   -[pool]-> Authentication -> Roster -> Login --------.
 * message -[event loop]-> Connection -> Session -> Message ---+-> SerialQueue -[worker]-> the game
 * close   -[event loop]-> Connection -> Session -> Departure -'
 *
 * the game -> SessionObject or ChannelObject -> Router -[release]-> Dispatcher -> outbox
 * </pre>
 *
 * Read {@link io.sgs.engine.session.Session} first. It is a session's part in memory, with the link
 * and the inbox, and a {@code SessionObject} is the stored part, which game code sees. A session
 * that outlives its link also has a {@link io.sgs.engine.session.Resumption}, which opens with the
 * design of resuming.
 *
 * <p>Who is in a channel is kept twice. The stored {@code Memberships} answer game code exactly. A
 * {@code LiveChannel} follows the commit order in memory, and decides who gets a broadcast. So a
 * send reads no members, and conflicts with nothing.
 */
@NullMarked
package io.sgs.engine.session;

import org.jspecify.annotations.NullMarked;
