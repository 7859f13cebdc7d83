/**
 * Sessions that outlive their link, their boot or their node.
 *
 * <pre>
 * new link -[event loop]-> ResumingGateway -> ResumableSession -> LinkChange -[release]-> replay
 *                                '-> Move -[release]-> Moves -[fetch]-^   (from another node)
 * boot -> Leftovers -> a ResumableSession that waits, or a plain one that departs
 * </pre>
 *
 * Read {@code ResumableSession} first. It has a {@code ResumableConnection} for each link and a
 * {@code ResumeRecord} in the store; what it is sent stays in the delivery log until its client has
 * it. What all such sessions share is in {@link io.sgs.engine.resume.Resumption}, and the {@code
 * ResumeSweep} ends those that are past a limit.
 *
 * <p>A move is a resume on another node. The sessions of a node that has gone are moved too, and
 * those that cannot resume then depart.
 */
@NullMarked
package io.sgs.engine.resume;

import org.jspecify.annotations.NullMarked;
