package io.sgs.wire;

import io.netty.buffer.ByteBuf;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;

/** Where other servers are: each a host string and a 32-bit port. No name is ever looked up. */
public final class NodeAddresses {
  private NodeAddresses() {}

  /** Appends a whole frame whose body is these addresses. */
  public static void writeFrame(ByteBuf out, int opcode, List<InetSocketAddress> nodes) {
    int bodyBytes = 0;
    for (InetSocketAddress node : nodes) {
      bodyBytes += WireStrings.size(node.getHostString()) + Integer.BYTES;
    }
    Frames.writeHeader(out, opcode, bodyBytes);
    for (InetSocketAddress node : nodes) {
      WireStrings.write(out, node.getHostString());
      out.writeInt(node.getPort());
    }
  }

  public static InetSocketAddress read(ByteBuf body) {
    String host = WireStrings.read(body);
    int port = Frames.readInt(body);
    if (port < 1 || port > 0xffff) {
      throw new MalformedFrameException("There is no port " + port + ".");
    }
    return InetSocketAddress.createUnresolved(host, port);
  }

  public static List<InetSocketAddress> readRest(ByteBuf body) {
    var nodes = new ArrayList<InetSocketAddress>();
    while (body.isReadable()) {
      nodes.add(read(body));
    }
    return nodes;
  }
}
