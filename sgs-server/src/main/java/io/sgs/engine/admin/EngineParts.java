package io.sgs.engine.admin;

import io.sgs.engine.commit.Backlog;
import io.sgs.engine.commit.BatchWriter;
import io.sgs.engine.commit.Versions;
import io.sgs.engine.outbox.Outboxes;
import io.sgs.engine.schedule.Scheduler;
import io.sgs.engine.session.Sessions;
import io.sgs.engine.store.Store;

/** What the admin port looks at. */
public record EngineParts(
    Store store,
    Versions versions,
    Backlog backlog,
    BatchWriter writer,
    Scheduler scheduler,
    Sessions sessions,
    Outboxes outboxes,
    RoomList rooms,
    NodeControl node) {}
