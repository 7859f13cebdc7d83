package io.sgs.wire.rooms;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An encoder and a decoder, with a network between them that loses, repeats and reorders. */
class StateStreamTest {
  private static final long TICK_NANOS = 50_000_000;
  private static final Kind KIND =
      new Kind(
          "Thing",
          List.of(
              FieldSpec.fixed("x", 100, 0, true),
              FieldSpec.plain("name", FieldSpec.Type.TEXT, List.of()),
              FieldSpec.ranged("plan", FieldSpec.Type.INTEGER, -1e9, 1e9),
              FieldSpec.ranged("secret", FieldSpec.Type.INTEGER, -1e9, 1e9)));
  private static final Kind NO_INPUT = new Kind("Input", List.of());
  private static final EntityHistory.Layout LAYOUT =
      new EntityHistory.Layout(0, 4, new int[] {3, 7, 15}, 2);

  private static final class Thing {
    final EntityHistory history;
    final long[] values = new long[4];
    String name = "";
    int generation;
    int audience;
    boolean visible = true;

    Thing(int index, RecentValues recent) {
      history = new EntityHistory(index, LAYOUT, recent);
    }

    List<Object> view() {
      return List.of(
          values[0],
          name,
          audience >= 1 ? values[2] : 0,
          audience == 2 ? values[3] : 0,
          audience == 2);
    }
  }

  @SuppressWarnings("ArrayRecordComponent") // The bytes are never compared.
  private record InFlight(long due, byte[] packet) {}

  private final StateEncoder encoder = new StateEncoder(1);
  private final StateDecoder decoder =
      new StateDecoder(new Schema(List.of(KIND), NO_INPUT, List.of()));
  private final List<Thing> things = new ArrayList<>();
  private final List<InFlight> down = new ArrayList<>();
  private final List<InFlight> up = new ArrayList<>();
  private final Map<Long, Map<Integer, List<Object>>> views = new HashMap<>();
  private SplittableRandom random = new SplittableRandom(0);
  private double loss;
  private int maxDelay;
  private long tick;
  private int completePackets;
  private int sentPackets;
  private int lastBytes;

  private void addThings(int count) {
    var recent = new RecentValues(4);
    IntStream.range(0, count).forEach(i -> things.add(new Thing(2 + 3 * i, recent)));
  }

  private void stir(Thing thing) {
    switch (random.nextInt(40)) {
      case 0 -> thing.visible = !thing.visible;
      case 1 -> thing.audience = random.nextInt(3);
      case 2 -> {
        thing.history.reset(++thing.generation << Packets.INDEX_BITS | thing.history.index, LAYOUT);
        thing.values[0] = 0;
      }
      case 3 -> thing.name = "é".repeat(random.nextInt(3));
      case 4 -> thing.history.jump(tick);
      case 5, 6, 7, 8 -> thing.values[2 + random.nextInt(2)] = random.nextInt(3);
      default -> thing.values[0] += random.nextInt(3) - 1;
    }
  }

  private void step(Consumer<Thing> change) {
    tick++;
    for (byte[] packet : due(up)) {
      InputPacket input = InputPacket.read(new PacketReader(packet), NO_INPUT);
      encoder.acknowledge(input.acknowledged(), input.missed(), tick * TICK_NANOS);
    }
    var view = new HashMap<Integer, List<Object>>();
    for (Thing thing : things) {
      change.accept(thing);
      thing.values[1] = thing.history.numberOf(1, thing.name);
      thing.history.record(tick, thing.values);
      if (thing.visible) {
        encoder.see(thing.history, thing.audience, 1);
        view.put(thing.history.id(), thing.view());
      }
    }
    views.put(tick, view);
    byte[] state =
        encoder.encode(new StateEncoder.Header(tick, 0, 0), tick * TICK_NANOS, new PacketWriter());
    if (state != null) {
      assertThat(state.length).isLessThanOrEqualTo(Packets.MAX_BYTES);
      sentPackets++;
      lastBytes = state.length;
      post(down, state);
    }
    due(down).forEach(this::receive);
  }

  private void receive(byte[] bytes) {
    StateDecoder.Packet packet = decoder.read(new PacketReader(bytes));
    post(up, new InputPacket(decoder.newest(), decoder.missed(), List.of()).encode(1, NO_INPUT));
    if (packet == null) {
      return;
    }
    Map<Integer, List<Object>> view = views.get(packet.header().tick());
    Map<Integer, List<Object>> known = known();
    for (StateDecoder.Change change : packet.changes()) {
      assertThat(known.get(change.id())).isEqualTo(view.get(change.id()));
    }
    if (packet.complete()) {
      completePackets++;
      assertThat(known).isEqualTo(view);
    }
  }

  private Map<Integer, List<Object>> known() {
    return decoder.entities().stream()
        .collect(
            Collectors.toMap(
                EntityState::id,
                state ->
                    Stream.concat(Stream.of(state.values()), Stream.of(state.owned())).toList()));
  }

  private void post(List<InFlight> pipe, byte[] packet) {
    for (int copies = random.nextInt(10) == 0 ? 2 : 1; copies > 0; copies--) {
      if (random.nextDouble() >= loss) {
        pipe.add(new InFlight(tick + random.nextInt(maxDelay + 1), packet));
      }
    }
  }

  private List<byte[]> due(List<InFlight> pipe) {
    List<byte[]> due =
        pipe.stream().filter(each -> each.due <= tick).map(InFlight::packet).toList();
    pipe.removeIf(each -> each.due <= tick);
    return due;
  }

  private void run(int ticks, Consumer<Thing> change) {
    IntStream.range(0, ticks).forEach(i -> step(change));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})
  void theClientHasTheServersViewAfterEachCompletePacketAndConverges(int seed) {
    random = new SplittableRandom(seed);
    addThings(seed % 3 == 0 ? 500 : 30);
    for (double phase : new double[] {0.1, 0.6, 1, 0.3}) {
      loss = phase;
      maxDelay = random.nextInt(8);
      run(60, this::stir);
    }
    loss = 0;
    run(80, thing -> {});

    assertThat(known()).isEqualTo(views.get(tick));
    assertThat(completePackets).isGreaterThan(20);
  }

  @Test
  void anEntityThatMovedALittleTakesThreeBytesAndOneThatDidNotTakesNone() {
    addThings(100);
    run(100, thing -> {});
    int quietBytes = lastBytes;
    step(thing -> thing.values[0] += 25);

    assertThat(quietBytes).isEqualTo(8);
    assertThat(lastBytes - quietBytes).isEqualTo(300);
  }

  @Test
  void aChangeOfAPrivateFieldCostsOthersNothing() {
    addThings(10);
    run(5, thing -> {});
    run(50, thing -> thing.values[3]++);

    assertThat(lastBytes).isEqualTo(8);
  }

  @Test
  void noEntityStarvesWhileAllKeepChanging() {
    addThings(2000);
    run(60, thing -> thing.values[0]++);

    assertThat(decoder.entities()).hasSize(2000).allMatch(state -> (Long) state.values()[0] > 35);
  }

  @Test
  void aClientThatAcknowledgesNothingGetsOnePacketASecond() {
    addThings(10);
    run(5, thing -> {});
    loss = 1;
    run(20, this::stir);
    sentPackets = 0;
    run(200, this::stir);

    assertThat(sentPackets).isEqualTo(10);
  }
}
