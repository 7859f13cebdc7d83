package io.sgs.engine.admin;

import com.github.benmanes.caffeine.cache.Cache;
import io.sgs.engine.commit.Backlog;
import io.sgs.engine.outbox.Lanes;
import io.sgs.engine.schedule.Scheduler;
import io.sgs.engine.session.Sessions;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.Store;
import io.sgs.engine.store.Version;

/** What the admin port looks at. */
public record EngineParts(
    Store store,
    Cache<Key, Version> cache,
    Backlog backlog,
    Scheduler scheduler,
    Sessions sessions,
    Lanes lanes) {}
