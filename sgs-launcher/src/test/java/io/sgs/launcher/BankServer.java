package io.sgs.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A {@link Bank} in a process of its own, and its customers on the line protocol. */
final class BankServer implements AutoCloseable {
  private static final Pattern PORTS = Pattern.compile(":(\\d+) .*:(\\d+) ");

  final Child process;
  final int binaryPort;
  final int linePort;
  private final List<Socket> sockets = new CopyOnWriteArrayList<>();

  BankServer(Path folder, String... settings) throws IOException, InterruptedException {
    this(launch(List.of(), folder, settings));
  }

  /** Starts the process, and does not wait for it. */
  static Child launch(List<String> wrapper, Path folder, String... settings) throws IOException {
    Files.write(
        folder.resolve("bank.properties"),
        List.of(
            "sgs.app.name=Bank",
            "sgs.app.listener=" + Bank.class.getName(),
            "sgs.net.address=127.0.0.1",
            "sgs.net.port=0",
            "sgs.acceptor.text.port=0",
            "sgs.acceptor.text.protocol=line",
            "sgs.task.threads=2",
            String.join("\n", settings)));
    return Child.sgs(wrapper, folder, "run", "bank.properties");
  }

  BankServer(Child process) throws IOException, InterruptedException {
    this.process = process;
    try {
      Matcher ports = PORTS.matcher(process.awaitLine("is ready"));
      assertThat(ports.find()).isTrue();
      binaryPort = Integer.parseInt(ports.group(1));
      linePort = Integer.parseInt(ports.group(2));
    } catch (AssertionError failure) {
      process.close();
      throw failure;
    }
  }

  Socket connect(int port) throws IOException {
    var socket = new Socket(InetAddress.getLoopbackAddress(), port);
    sockets.add(socket);
    socket.setSoTimeout(60_000);
    return socket;
  }

  Customer enter(String name) throws IOException {
    Socket socket = connect(linePort);
    var customer =
        new Customer(
            new PrintStream(socket.getOutputStream(), false, UTF_8),
            new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8)));
    customer.out().print("login " + name + "\n");
    assertThat(customer.in().readLine()).isEqualTo("welcome");
    return customer;
  }

  record Customer(PrintStream out, BufferedReader in) {
    /** Sends the commands in one write, and does not mind if the server has gone. */
    Customer send(String... commands) {
      out.print("send " + String.join("\nsend ", commands) + "\n");
      return this;
    }

    /** Returns null once the server has gone, even in the middle of a line. */
    String reply() throws IOException {
      var line = new StringBuilder();
      try {
        for (int next = in.read(); next >= 0; next = in.read()) {
          if (next == '\n') {
            return line.toString().replaceFirst("^message ", "");
          }
          line.append((char) next);
        }
      } catch (SocketException reset) {
        // As good as the end of the stream.
      }
      return null;
    }

    /** Returns null once the server has gone. */
    Map<String, Long> audit() throws IOException {
      String reply = send("audit").reply();
      return reply == null
          ? null
          : Map.copyOf(
              Maps.transformValues(
                  Splitter.on(' ').withKeyValueSeparator('=').split(reply), Long::valueOf));
    }
  }

  /** Kills the process, as kill -9 does. */
  @Override
  public void close() throws IOException {
    process.close();
    for (Socket socket : sockets) {
      socket.close();
    }
  }
}
