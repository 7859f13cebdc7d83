package io.sgs.engine.web;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The settings of a {@link WebProtocol}.
 *
 * @param extraHeaders for static files and the browser client's modules
 * @param origins as browsers send them, or "*"
 * @param token null if there are no routes for a back end
 */
public record WebOptions(
    @Nullable Path staticFolder,
    List<Map.Entry<String, String>> extraHeaders,
    List<String> origins,
    TrustedProxies proxies,
    @Nullable String token,
    int maxHeaderBytes,
    int maxBodyBytes,
    int maxLinks) {}
