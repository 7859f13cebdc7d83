package io.sgs.protocol;

/** A channel, as a client knows it. The id is non-negative and never reused. */
public record ChannelInfo(long id, String name) {}
