/**
 * The Java half of bin/sgs: arguments and signals enter, log lines and an exit status leave. Read
 * {@code RunCommand} first. {@code WorldCheck} and {@code WorldStats} examine a stored world
 * offline. Nothing here is API.
 */
@NullMarked
package io.sgs.launcher;

import org.jspecify.annotations.NullMarked;
