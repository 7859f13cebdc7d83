package io.sgs.engine.postgres;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.DataOutputStream;
import java.io.IOException;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.PGCopyOutputStream;

/** Streams rows into a table, in the binary format of PostgreSQL's COPY. */
final class BinaryRows {
  interface Source {
    void writeTo(BinaryRows rows) throws IOException;
  }

  private static final byte[] SIGNATURE = "PGCOPY\n\377\r\n\0".getBytes(ISO_8859_1);

  private final DataOutputStream out;

  private BinaryRows(DataOutputStream out) {
    this.out = out;
  }

  /** Returns how many rows it added. After a failure the connection is fit only to be closed. */
  static long copy(OneTransaction sql, String tableAndColumns, Source source) {
    return sql.use(
        connection -> {
          var stream =
              new PGCopyOutputStream(
                  connection.unwrap(PGConnection.class),
                  "COPY " + tableAndColumns + " FROM STDIN (FORMAT binary)");
          try {
            var out = new DataOutputStream(stream);
            out.write(SIGNATURE);
            out.writeLong(0); // no flags, and no more header
            source.writeTo(new BinaryRows(out));
            out.writeShort(-1);
            return stream.endCopy();
          } catch (IOException failure) {
            throw failure.getCause() instanceof SQLException fault
                ? fault
                : new SQLException(failure);
          }
        });
  }

  /** Takes a Long for a bigint, an Integer for an integer, and a byte array for a bytea. */
  void add(@Nullable Object... columns) throws IOException {
    out.writeShort(columns.length);
    for (Object column : columns) {
      if (column instanceof Long number) {
        out.writeInt(Long.BYTES);
        out.writeLong(number);
      } else if (column instanceof Integer number) {
        out.writeInt(Integer.BYTES);
        out.writeInt(number);
      } else if (column == null) {
        out.writeInt(-1);
      } else {
        out.writeInt(((byte[]) column).length);
        out.write((byte[]) column);
      }
    }
  }
}
