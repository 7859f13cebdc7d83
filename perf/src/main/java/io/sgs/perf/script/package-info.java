/**
 * What each kind of client sends, and how it checks what comes back. {@link
 * io.sgs.perf.script.Scripts} names them; their server sides are in {@code io.sgs.perf.game}.
 */
@NullMarked
package io.sgs.perf.script;

import org.jspecify.annotations.NullMarked;
