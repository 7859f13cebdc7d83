package io.sgs.perf;

import io.sgs.perf.scenario.Load;
import io.sgs.perf.wire.Frames;
import io.sgs.server.SgsServer;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A scenario's real server, behind a relay that spoils the third message to each client. */
final class FaultyServer implements AutoCloseable {
  private static final int VICTIM = 3;

  enum Fault {
    NONE,
    LOSS,
    DUPLICATION,
    DISORDER,
    /** Its first four bytes become 0. */
    DAMAGE
  }

  private final SgsServer server;
  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Fault fault;
  private final int opcode;

  FaultyServer(String scenario, Fault fault, Path folder) throws IOException {
    this.fault = fault;
    opcode = scenario.matches("fanout|arena|snowman") ? Frames.CHANNEL_MESSAGE : Frames.MESSAGE;
    // The scenario bot needs a bot, but not for its server.
    Load load = Contender.of(List.of(scenario.equals("bot") ? "echo" : scenario)).get(0).load();
    var settings = new Properties();
    settings.putAll(load.scenario().settings(load));
    settings.setProperty("sgs.app.name", "faulty");
    settings.setProperty("sgs.app.listener", load.scenario().game(load).getName());
    settings.setProperty("sgs.app.root", folder.resolve("data").toString());
    settings.setProperty("sgs.net.address", "127.0.0.1");
    settings.setProperty("sgs.net.port", "0");
    settings.setProperty("sgs.login.replace", "true");
    settings.setProperty("load.accounts", "4");
    settings.setProperty("numRobotsPerGame", "0");
    server = SgsServer.start(settings);
    untilClosed(this::accept);
  }

  /** The options that aim a run at it. */
  String target() {
    return " --target 127.0.0.1:" + listener.getLocalPort();
  }

  private interface Work {
    void run() throws IOException;
  }

  private void untilClosed(Work work) {
    threads.execute(
        () -> {
          try {
            work.run();
          } catch (IOException e) {
            // A socket has closed, which is how each of these threads ends.
          }
        });
  }

  private void accept() throws IOException {
    while (true) {
      Socket client = listener.accept();
      Socket upstream = new Socket(InetAddress.getLoopbackAddress(), server.port());
      client.setTcpNoDelay(true);
      upstream.setTcpNoDelay(true);
      untilClosed(
          () -> {
            try (upstream) {
              client.getInputStream().transferTo(upstream.getOutputStream());
            }
          });
      untilClosed(
          () -> {
            try (client) {
              relay(new DataInputStream(upstream.getInputStream()), client.getOutputStream());
            }
          });
    }
  }

  private void relay(DataInputStream in, OutputStream out) throws IOException {
    byte[] held = {};
    for (int seen = 0; ; ) {
      int length = in.readUnsignedShort();
      byte[] frame =
          ByteBuffer.allocate(2 + length)
              .putShort((short) length)
              .put(in.readNBytes(length))
              .array();
      if (frame[2] != opcode) {
        out.write(frame);
      } else if (++seen != VICTIM) {
        out.write(frame);
        out.write(held);
        held = new byte[0];
      } else {
        switch (fault) {
          case NONE -> out.write(frame);
          case LOSS -> {}
          case DUPLICATION -> out.write(com.google.common.primitives.Bytes.concat(frame, frame));
          case DISORDER -> held = frame;
          case DAMAGE -> out.write(ByteBuffer.wrap(frame).putInt(3, 0).array());
        }
      }
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    server.close();
    threads.shutdown();
  }
}
