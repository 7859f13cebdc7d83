package io.sgs.engine.config;

import com.google.common.base.Splitter;
import com.google.common.net.InetAddresses;
import com.google.common.primitives.Ints;
import java.math.BigInteger;
import java.net.InetAddress;
import java.util.List;

/** The addresses that share their first {@code prefixBits} with {@code network}. */
public record AddressRange(InetAddress network, int prefixBits) {
  public boolean contains(InetAddress address) {
    byte[] ours = network.getAddress();
    byte[] theirs = address.getAddress();
    return ours.length == theirs.length
        && new BigInteger(1, ours).xor(new BigInteger(1, theirs)).bitLength()
            <= ours.length * Byte.SIZE - prefixBits;
  }

  static List<AddressRange> parseList(String text) {
    return Splitter.onPattern("[,;\\s]+")
        .omitEmptyStrings()
        .splitToStream(text)
        .map(AddressRange::parse)
        .toList();
  }

  private static AddressRange parse(String entry) {
    String[] parts = entry.split("/", 2);
    InetAddress network = InetAddresses.forString(parts[0]);
    int allBits = network.getAddress().length * Byte.SIZE;
    Integer prefixBits = parts.length == 1 ? Integer.valueOf(allBits) : Ints.tryParse(parts[1]);
    if (prefixBits == null || prefixBits < 0 || prefixBits > allBits) {
      throw new IllegalArgumentException(
          "The number after the slash in %s must be from 0 to %d.".formatted(entry, allBits));
    }
    return new AddressRange(network, prefixBits);
  }
}
