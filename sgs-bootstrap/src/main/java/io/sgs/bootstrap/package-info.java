/**
 * Turns {@code sgs COMMAND} into a Java command line, on every operating system. Read {@link
 * io.sgs.bootstrap.Main} first.
 *
 * <pre>
 * bin/sgs, bin/sgs.cmd -&gt; [FromSource, in a checkout] -&gt; Main -&gt; Handover -&gt; the command's own JVM
 * </pre>
 *
 * <p>A checkout compiles this package without Maven, and the archive may run it on a trimmed Java
 * runtime. So it uses only the module {@code java.base}, and has no nullable types to annotate.
 */
@NullMarked
package io.sgs.bootstrap;

import org.jspecify.annotations.NullMarked;
