/**
 * Channels. Membership is kept twice: as stored records, which answer game code exactly ({@link
 * io.sgs.engine.channel.Memberships}), and in memory in commit order, which decides who gets a
 * broadcast ({@link io.sgs.engine.channel.LiveChannels}). So a send reads no members and conflicts
 * with nothing.
 */
@NullMarked
package io.sgs.engine.channel;

import org.jspecify.annotations.NullMarked;
