package io.sgs.wire;

/**
 * What a session's link also implements if its client may be told {@linkplain NodeAddresses a
 * node's path}. Only the web port has paths, and its protocols are built in, so this is no part of
 * the public API.
 */
public interface PathSupport {
  /** Whether the client announced that it reads paths. Any thread may ask. */
  boolean takesPaths();
}
