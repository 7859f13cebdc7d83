package io.sgs.engine.world;

import io.sgs.engine.postgres.OnPostgres;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(OnPostgres.class)
class MigrationOnPostgresTest extends MigrationTest {}
