/**
 * What a node does for the others. The rest of a cluster is where it belongs: the seam in {@link
 * io.sgs.engine.store.SharedStore}, other nodes' deliveries in {@link
 * io.sgs.engine.commit.Mailbox}, and sessions that change nodes in {@link
 * io.sgs.engine.resume.Moves}.
 */
@NullMarked
package io.sgs.engine.cluster;

import org.jspecify.annotations.NullMarked;
