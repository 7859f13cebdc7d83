package io.sgs.client.simple;

import org.jspecify.annotations.Nullable;

/**
 * Where to connect. Nodes behind one proxy may differ only in their paths.
 *
 * @param path null unless the transport is a WebSocket
 */
record Endpoint(String host, int port, @Nullable String path) {}
