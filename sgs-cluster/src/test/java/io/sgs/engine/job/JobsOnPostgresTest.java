package io.sgs.engine.job;

import io.sgs.engine.postgres.OnPostgres;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(OnPostgres.class)
class JobsOnPostgresTest extends JobsTest {}
