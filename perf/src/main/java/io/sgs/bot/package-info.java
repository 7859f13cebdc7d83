/**
 * Scripted players for the load harness. Implement {@link io.sgs.bot.Bot} and name the class in
 * {@code bin/sgs load bot --bot CLASS}. This is the only public package of the harness.
 */
@NullMarked
package io.sgs.bot;

import org.jspecify.annotations.NullMarked;
