package io.sgs.engine.postgres;

import com.google.common.primitives.Ints;
import io.sgs.engine.cluster.SharedStore;
import io.sgs.engine.cluster.StoreTransaction;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/** What a batch adds to logs: for each transaction and node, a piece of that node's row. */
final class LogAppends {
  private record Piece(int transaction, int node, ByteArrayOutputStream items) {}

  private final List<Piece> pieces = new ArrayList<>();
  private int positions;

  void add(int transaction, List<StoreTransaction.AddressedItem> logItems) {
    int first = pieces.size();
    for (StoreTransaction.AddressedItem item : logItems) {
      for (int node : item.nodes()) {
        pack(pieceFor(transaction, node, first).items, positions, item.item());
      }
      positions++;
    }
  }

  private Piece pieceFor(int transaction, int node, int first) {
    for (int i = first; i < pieces.size(); i++) {
      if (pieces.get(i).node == node) {
        return pieces.get(i);
      }
    }
    var piece = new Piece(transaction, node, new ByteArrayOutputStream(64));
    pieces.add(piece);
    return piece;
  }

  static void pack(ByteArrayOutputStream row, int offset, byte[] item) {
    row.writeBytes(Ints.toByteArray(offset));
    row.writeBytes(Ints.toByteArray(item.length));
    row.writeBytes(item);
  }

  static List<SharedStore.LogRecord> unpack(long firstPosition, byte[] row) {
    var records = new ArrayList<SharedStore.LogRecord>();
    for (ByteBuffer in = ByteBuffer.wrap(row); in.hasRemaining(); ) {
      var item = new SharedStore.LogRecord(firstPosition + in.getInt(), new byte[in.getInt()]);
      in.get(item.item());
      records.add(item);
    }
    return records;
  }

  int positions() {
    return positions;
  }

  /** The nodes that get something from the transactions, numbered from 1, that pass. */
  int[] receivers(IntPredicate passes) {
    return pieces.stream()
        .filter(piece -> passes.test(piece.transaction))
        .mapToInt(Piece::node)
        .distinct()
        .toArray();
  }

  void addArguments(List<Object> arguments) {
    arguments.add(receivers(all -> true));
    arguments.add(positions);
    arguments.add(pieces.stream().mapToInt(Piece::transaction).toArray());
    arguments.add(pieces.stream().mapToInt(Piece::node).toArray());
    arguments.add(pieces.stream().map(piece -> piece.items.toByteArray()).toArray(byte[][]::new));
  }
}
