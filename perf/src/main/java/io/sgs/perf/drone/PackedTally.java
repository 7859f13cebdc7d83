package io.sgs.perf.drone;

import io.sgs.perf.generator.Count;
import io.sgs.perf.generator.Tally;
import io.sgs.perf.generator.Timing;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.zip.DataFormatException;
import org.HdrHistogram.Histogram;

/** A {@link Tally} as it travels, with whole histograms so that merged percentiles are exact. */
record PackedTally(
    Map<Count, Long> counts,
    Map<Timing, byte[]> timings,
    List<String> faults,
    long lastReadyNanos) {

  static PackedTally of(Tally tally) {
    Map<Count, Long> counts = new EnumMap<>(Count.class);
    for (Count count : Count.values()) {
      counts.put(count, tally.get(count));
    }
    Map<Timing, byte[]> timings = new EnumMap<>(Timing.class);
    for (Timing timing : Timing.values()) {
      Histogram histogram = tally.timing(timing);
      var bytes = ByteBuffer.allocate(histogram.getNeededByteBufferCapacity());
      int length = histogram.encodeIntoCompressedByteBuffer(bytes);
      timings.put(timing, Arrays.copyOf(bytes.array(), length));
    }
    return new PackedTally(counts, timings, tally.faults(), tally.lastReadyNanos());
  }

  Tally unpack() throws DataFormatException {
    var tally = new Tally();
    counts.forEach(tally::add);
    for (var timing : timings.entrySet()) {
      var bytes = ByteBuffer.wrap(timing.getValue());
      tally.timing(timing.getKey()).add(Histogram.decodeFromCompressedByteBuffer(bytes, 0));
    }
    faults.forEach(tally::describeFault);
    tally.readyAt(lastReadyNanos);
    return tally;
  }
}
