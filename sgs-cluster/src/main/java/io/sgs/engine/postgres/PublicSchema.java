package io.sgs.engine.postgres;

import io.sgs.engine.runtime.QueuedLogger;
import java.util.List;
import org.slf4j.Logger;

/**
 * Warns of a world in the schema {@code public} that other roles can read. Some providers grant
 * every new table there to roles that serve the Internet, and a world holds password hashes and the
 * secrets of sessions. A grant in any other schema is taken to be meant.
 */
final class PublicSchema {
  private static final Logger log = QueuedLogger.of(PublicSchema.class);

  /** Those who are granted the tables, or will be when they are created. Grantee 0 is PUBLIC. */
  private static final String READERS =
      """
      WITH tables AS (
        SELECT relacl, relowner FROM pg_class
        WHERE relnamespace = to_regnamespace('public') AND relkind = 'r' AND left(relname, 4) = 'sgs_'
      ), grants (acl, owner) AS (
        SELECT * FROM tables
        UNION ALL
        SELECT defaclacl, defaclrole FROM pg_default_acl
        WHERE NOT EXISTS (SELECT FROM tables) AND pg_get_userbyid(defaclrole) = current_user
          AND defaclobjtype = 'r' AND defaclnamespace IN (0, to_regnamespace('public')::oid)
      )
      SELECT DISTINCT coalesce(quote_ident(r.rolname), 'PUBLIC')
      FROM grants CROSS JOIN aclexplode(acl) g LEFT JOIN pg_roles r ON r.oid = g.grantee
      WHERE current_schema() = 'public' AND g.privilege_type = 'SELECT'
        AND (g.grantee = 0 OR r.rolname <> current_user AND NOT pg_has_role(r.oid, owner, 'MEMBER'))
      ORDER BY 1""";

  private PublicSchema() {}

  static void warnIfOthersCanRead(Sql sql) {
    List<String> readers = sql.query(READERS, row -> row.getString(1));
    if (!readers.isEmpty()) {
      log.warn(
          "The world is in the schema public, where {} can read its tables, with players' password hashes and session keys. Give a new world a schema of its own, with currentSchema in sgs.cluster.url; for an existing one, revoke their rights on the sgs_ tables.",
          String.join(", ", readers));
    }
  }
}
