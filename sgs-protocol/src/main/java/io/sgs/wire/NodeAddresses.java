package io.sgs.wire;

import io.netty.buffer.ByteBuf;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Where other servers are: each a host string and a 32-bit port. No name is ever looked up.
 *
 * <p>For a client that has announced {@link Frames#FEATURE_PATHS}, the host string may go on with
 * the path under which a proxy serves that node, as in {@code game.example.com/node2/}. The
 * unresolved addresses that this class reads and writes hold the whole string as their host.
 */
public final class NodeAddresses {
  private static final Pattern PATH = Pattern.compile("(/[\\w/.~-]*)?/");

  private NodeAddresses() {}

  public static String hostOf(InetSocketAddress node) {
    String both = node.getHostString();
    return both.substring(0, both.length() - pathOf(node).length());
  }

  /** Returns the path, which begins and ends with a slash, or the empty string if there is none. */
  public static String pathOf(InetSocketAddress node) {
    int slash = node.getHostString().indexOf('/');
    return slash < 0 ? "" : node.getHostString().substring(slash);
  }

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
    var node = InetSocketAddress.createUnresolved(host, port);
    if (host.contains("/") && !PATH.matcher(pathOf(node)).matches()) {
      throw new MalformedFrameException("A server's path is malformed.");
    }
    return node;
  }

  public static List<InetSocketAddress> readRest(ByteBuf body) {
    var nodes = new ArrayList<InetSocketAddress>();
    while (body.isReadable()) {
      nodes.add(read(body));
    }
    return nodes;
  }
}
