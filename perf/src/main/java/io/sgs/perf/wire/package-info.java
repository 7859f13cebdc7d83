/**
 * The Darkstar framing as the generator and the baselines use it: in place, with no object per
 * message. It shares no code with the server's codecs, so it also checks them.
 */
@NullMarked
package io.sgs.perf.wire;

import org.jspecify.annotations.NullMarked;
