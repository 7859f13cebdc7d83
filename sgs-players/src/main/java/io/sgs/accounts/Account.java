package io.sgs.accounts;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A copy of a player's account. It holds no secret, but only its owner should see all of it.
 *
 * @param id the name of the player's sessions, which never changes
 * @param displayName what other players are shown
 * @param guest whether only devices are linked, so that losing them loses the account
 * @param ban the ban that is in force, if any
 */
public record Account(
    String id,
    String displayName,
    boolean guest,
    Instant created,
    List<Credential> credentials,
    @Nullable AccountBan ban) {}
