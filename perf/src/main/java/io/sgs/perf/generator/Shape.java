package io.sgs.perf.generator;

import org.jspecify.annotations.Nullable;

/**
 * The sizes and rates of a load. Each script reads the ones that apply to it.
 *
 * @param rate per second; 0 for a closed loop
 * @param messageBytes the size of a request or broadcast, or of a baseline's state packet
 * @param skew the exponent of Zipf's law by which accounts are chosen; 0 for equal chances
 * @param channelSize the members of each channel, or the players in each room
 * @param senders how many members of each channel broadcast
 * @param bot the class of the user's bot
 */
public record Shape(
    int clients,
    int inFlight,
    double rate,
    int messageBytes,
    int accounts,
    double skew,
    int channelSize,
    int senders,
    String password,
    @Nullable String bot,
    boolean resumable) {

  /** The same messages from another crowd, in an open loop. */
  public Shape paced(int newClients, double newRate) {
    return new Shape(
        newClients,
        1,
        newRate,
        messageBytes,
        accounts,
        skew,
        channelSize,
        senders,
        password,
        bot,
        resumable);
  }

  public Shape sized(int newBytes) {
    return new Shape(
        clients,
        inFlight,
        rate,
        newBytes,
        accounts,
        skew,
        channelSize,
        senders,
        password,
        bot,
        resumable);
  }

  public long periodNanos() {
    return Math.max(1, Math.round(1e9 / rate));
  }
}
