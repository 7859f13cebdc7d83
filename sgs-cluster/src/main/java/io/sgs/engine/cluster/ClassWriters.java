package io.sgs.engine.cluster;

/**
 * Which nodes write a class description. A node counts from its {@link Store#classId} call on.
 *
 * @param first the lowest number of any node that ever did, or 0
 * @param latestOther the highest number of any other node that does and has not gone, or 0
 * @param ofLaterBuild the same, among the nodes whose build first ran after this node's did
 */
public record ClassWriters(int first, int latestOther, int ofLaterBuild) {}
