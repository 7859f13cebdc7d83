/**
 * Child JVMs and temporary folders that never outlive the harness. {@link
 * io.sgs.perf.process.ChildJvm} asks questions on the child's standard input; {@link
 * io.sgs.perf.process.Parent} answers them on marked lines of its output, the rest being its log.
 */
@NullMarked
package io.sgs.perf.process;

import org.jspecify.annotations.NullMarked;
