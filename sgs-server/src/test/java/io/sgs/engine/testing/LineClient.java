package io.sgs.engine.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;

/** A client of the line protocol, on a real socket. */
public final class LineClient implements AutoCloseable {
  private final Socket socket;
  private final BufferedReader lines;

  public LineClient(int port) throws IOException {
    socket = new Socket(InetAddress.getLoopbackAddress(), port);
    socket.setSoTimeout(60_000);
    socket.setTcpNoDelay(true);
    lines = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
  }

  public LineClient type(String line) throws IOException {
    socket.getOutputStream().write((line + "\n").getBytes(UTF_8));
    return this;
  }

  /** Returns null once the server has closed the connection. */
  public String next() throws IOException {
    return lines.readLine();
  }

  public int localPort() {
    return socket.getLocalPort();
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
