package io.sgs.rooms.client;

import static java.util.Objects.requireNonNull;

import io.sgs.wire.rooms.EntityState;
import io.sgs.wire.rooms.Kind;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The entities of one class that a client sees. Each is one object for as long as it is in view,
 * and {@link RoomClient#update} sets its fields.
 */
public final class EntityView<E> implements Iterable<E> {
  private static final class Shown<E> {
    final E entity;
    boolean mine;
    @Nullable Prediction<E> prediction;
    long reconciled; // This is the number of the packet that the prediction rests on.

    Shown(E entity) {
      this.entity = entity;
    }
  }

  final Class<E> type;
  private final Map<Integer, Shown<E>> shown = new LinkedHashMap<>();
  private final List<Consumer<? super E>> onAdded = new ArrayList<>();
  private final List<Consumer<? super E>> onRemoved = new ArrayList<>();
  private @Nullable ObjectBinding<E> binding;
  private @Nullable BiConsumer<E, Record> step;

  EntityView(Class<E> type) {
    this.type = type;
  }

  /** Returns the entity that has an id, or null if it is not in view. */
  public @Nullable E withId(int id) {
    Shown<E> found = shown.get(id);
    return found == null ? null : found.entity;
  }

  /** Returns the first of these that the player owns, or null. */
  public @Nullable E mine() {
    return shown.values().stream()
        .filter(each -> each.mine)
        .map(each -> each.entity)
        .findFirst()
        .orElse(null);
  }

  /** Whether the player owns an entity. */
  public boolean isMine(E entity) {
    return shown.values().stream().anyMatch(each -> each.mine && each.entity == entity);
  }

  /** How many are in view. */
  public int size() {
    return shown.size();
  }

  /** Those in view now, in the order in which they came. */
  public Stream<E> stream() {
    return shown.values().stream().map(each -> each.entity);
  }

  @Override
  public Iterator<E> iterator() {
    return stream().toList().iterator();
  }

  /** Adds a listener for each entity that comes into view. */
  public void onAdded(Consumer<? super E> listener) {
    onAdded.add(requireNonNull(listener, "listener"));
  }

  /** Adds a listener for each entity that is removed, or goes out of view. */
  public void onRemoved(Consumer<? super E> listener) {
    onRemoved.add(requireNonNull(listener, "listener"));
  }

  /**
   * Shows those that the player owns as their inputs will leave them, without waiting for the
   * server.
   *
   * @param move does to an entity's synced fields what the room's tick does for one input. It is
   *     called many times for each input, so it must have no other effect.
   */
  public <I extends Record> void predict(Class<I> input, BiConsumer<? super E, ? super I> move) {
    requireNonNull(move, "move");
    step = (entity, given) -> move.accept(entity, input.cast(given));
  }

  /** Brings one entity up to a time, and adds the listeners' calls to {@code calls}. */
  void show(int id, Timeline timeline, Frame frame, List<Runnable> calls) {
    EntityState latest = timeline.latest();
    BiConsumer<E, Record> move = latest != null && latest.owned() ? step : null;
    EntityState state = timeline.advanceTo(move != null ? Double.POSITIVE_INFINITY : frame.time());
    if (state == null) {
      remove(id, calls);
      return;
    }
    ObjectBinding<E> fields = bindingOf(timeline.kind);
    Shown<E> each = shown.get(id);
    if (each == null) {
      E entity = fields.create(id);
      each = new Shown<>(entity);
      shown.put(id, each);
      calls.add(() -> tell(onAdded, entity));
    }
    each.mine = state.owned();
    if (move == null) {
      each.prediction = null;
      fields.setAll(each.entity, field -> timeline.valueAt(frame.time(), field));
      return;
    }
    if (each.prediction == null) {
      each.prediction = new Prediction<>(each.entity, fields, move, frame.nowNanos());
      each.reconciled = 0;
    }
    if (each.reconciled != frame.packet()) {
      each.reconciled = frame.packet();
      each.prediction.reconcile(state, frame.inputs().unused());
    }
    each.prediction.show(frame.inputs().progress(frame.nowNanos()), frame.nowNanos());
  }

  private ObjectBinding<E> bindingOf(Kind kind) {
    if (binding == null || !binding.kind.equals(kind)) {
      binding = new ObjectBinding<>(type, kind);
    }
    return binding;
  }

  /** Applies an input that has just been sent to the predicted entities. */
  void apply(Record input) {
    for (Shown<E> each : shown.values()) {
      if (each.prediction != null) {
        each.prediction.apply(input);
      }
    }
  }

  void clear(List<Runnable> calls) {
    List.copyOf(shown.keySet()).forEach(id -> remove(id, calls));
  }

  private void remove(int id, List<Runnable> calls) {
    Shown<E> gone = shown.remove(id);
    if (gone != null) {
      calls.add(() -> tell(onRemoved, gone.entity));
    }
  }

  private void tell(List<Consumer<? super E>> listeners, E entity) {
    List.copyOf(listeners).forEach(listener -> RoomClient.tell(() -> listener.accept(entity)));
  }
}
