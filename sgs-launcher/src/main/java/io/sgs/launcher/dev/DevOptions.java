package io.sgs.launcher.dev;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The command line of {@code sgs dev}.
 *
 * @param file the game's properties file
 * @param classes the folders that another tool compiles into
 */
public record DevOptions(
    Path file,
    Map<String, String> overrides,
    boolean noCompile,
    List<Path> classes,
    @Nullable Path types) {}
