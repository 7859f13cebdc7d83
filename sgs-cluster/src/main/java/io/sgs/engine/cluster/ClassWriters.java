package io.sgs.engine.cluster;

/**
 * Which nodes write a class description. A node counts from its {@link NodeBuild#classId} call on.
 *
 * @param first the lowest rank of any build that ever did, or 0. Later builds have higher ranks.
 * @param latestOther the highest number of any other node that does and has not gone, or 0
 * @param newer the same, among the nodes that started or reloaded after the asking build began on
 *     its node, or whose build first ran after that one did
 */
public record ClassWriters(int first, int latestOther, int newer) {}
