/** The forms of logins, refusals and codes, which the server and its clients share. */
@NullMarked
package io.sgs.wire.players;

import org.jspecify.annotations.NullMarked;
