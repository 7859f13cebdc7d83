/**
 * The {@code sgs dev} command: saved files enter, and a running game changes. Read {@code DevLoop}
 * first. Nothing here is API.
 *
 * <pre>{@code
 * save -[ChangeWatch]-> Builder -[classes]-> DevServer -[swap or restart]-> Node
 *                          |                     |                           |
 *                          +-------------> Problems <------------------------+
 *                                                |
 *                                the terminal, and pages through Routes
 * }</pre>
 *
 * <p>One thread runs the loop. The web port's event loops call {@code Routes}, and any thread may
 * report a problem. All of it shares one JVM with the game, so that a debugger stays attached
 * through a restart.
 */
@NullMarked
package io.sgs.launcher.dev;

import org.jspecify.annotations.NullMarked;
