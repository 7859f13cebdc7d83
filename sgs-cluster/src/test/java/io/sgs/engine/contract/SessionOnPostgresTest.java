package io.sgs.engine.contract;

import io.sgs.engine.postgres.OnPostgres;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(OnPostgres.class)
@Tag("slow")
class SessionOnPostgresTest extends SessionTest {}
