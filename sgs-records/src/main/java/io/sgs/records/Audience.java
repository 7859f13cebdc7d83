package io.sgs.records;

import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.function.Consumer;

/** A client's listeners of one kind. Any thread may add and remove them. */
final class Audience<L> {
  /** Has an identity, so that a listener that was added twice is removed once. */
  private static final class Seat<L> {
    final L listener;

    Seat(L listener) {
      this.listener = listener;
    }
  }

  private final Set<Seat<L>> seats = new CopyOnWriteArraySet<>();

  /** Returns what removes it. */
  Runnable add(L listener) {
    var seat = new Seat<>(listener);
    seats.add(seat);
    return () -> seats.remove(seat);
  }

  /** Adds a call for each listener, which is skipped if that has been removed by then. */
  void owe(List<Runnable> calls, Consumer<L> call) {
    for (Seat<L> seat : seats) {
      calls.add(
          () -> {
            if (seats.contains(seat)) {
              call.accept(seat.listener);
            }
          });
    }
  }
}
