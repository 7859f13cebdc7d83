/**
 * Players who start as guests, and stay the same player whatever they log in with. Start at {@link
 * io.sgs.accounts.Accounts}.
 */
@NullMarked
package io.sgs.accounts;

import org.jspecify.annotations.NullMarked;
