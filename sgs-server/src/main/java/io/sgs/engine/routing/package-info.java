/**
 * Leads clients to the other nodes of a cluster: when theirs drains, and in case it fails.
 *
 * <pre>
 * port -[event loop]-> Entrance -> Sessions, or a redirect to a node of the Directory
 * lease renewal, drain -[stage]-> Rounds -[event loop]-> each resumable link
 * </pre>
 *
 * <p>Start at {@link io.sgs.engine.routing.Routing}. No session is moved here: a client is only
 * told where to go, and the node at which it resumes takes the session over.
 */
@NullMarked
package io.sgs.engine.routing;

import org.jspecify.annotations.NullMarked;
