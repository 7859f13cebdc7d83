package io.sgs.perf.generator;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.FullHttpResponse;
import io.sgs.perf.wire.Frames;
import io.sgs.perf.wire.Sockets;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A client of Colyseus 0.18, which scripts use as any other link. A login reserves a seat with the
 * matchmaker and takes it over WebSocket. After that, a frame is one raw-bytes message whose type
 * is the frame's opcode. Colyseus's own state and messages arrive whole, as packets of a room.
 */
public final class ColyseusLink implements Link, HttpPool.Call {

  private static final int JOIN_ROOM = 10;
  private static final int ROOM_DATA = 13;
  private static final int STATE = 14;
  public static final int STATE_PATCH = 15;
  private static final int ROOM_DATA_BYTES = 17;
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Client client;
  private final HttpPool pool;
  private final int room;
  private @Nullable Seat seat;
  private boolean joined;
  private boolean abandoned;

  private ColyseusLink(Client client, HttpPool pool, int room) {
    this.client = client;
    this.pool = pool;
    this.room = room;
  }

  static Link open(Client client, HttpPool pool, int roomSize) {
    var link = new ColyseusLink(client, pool, client.number() / roomSize);
    pool.submit(link);
    return link;
  }

  @Override
  public ByteBuf request() {
    return pool.dialer.post(
        "/matchmake/joinById/room-" + room,
        "Content-Type: application/json\r\n",
        Unpooled.copiedBuffer("{}", US_ASCII));
  }

  @Override
  public void answered(FullHttpResponse response) {
    JsonNode reservation;
    try {
      reservation = JSON.readTree(response.content().toString(UTF_8));
    } catch (IOException e) {
      reservation = JSON.missingNode();
    }
    if (!reservation.has("sessionId")) {
      failed(HttpConnection.describe(response));
    } else if (!abandoned) {
      seat =
          new Seat(
              "/%s/%s?sessionId=%s"
                  .formatted(
                      reservation.at("/processId").asText(),
                      reservation.at("/roomId").asText(),
                      reservation.at("/sessionId").asText()));
      pool.dialer.dial(seat, client.number(), pool.loop);
    }
  }

  @Override
  public void failed(String reason) {
    client.linkClosed(this, reason);
  }

  /** Colyseus takes one message to a WebSocket frame, but those still leave in one write. */
  @Override
  public void write(ByteBuf frames) {
    if (!joined) {
      frames.release(); // The login, which the reservation has stood for.
      return;
    }
    ByteBuf out = Sockets.ALLOCATOR.directBuffer(2 * frames.readableBytes());
    while (frames.isReadable()) {
      int length = frames.readUnsignedShort();
      int at = frames.readerIndex() - 1;
      WebSocket.wrap(out, WebSocket.BINARY, frames.setByte(at, ROOM_DATA_BYTES), at, 1 + length);
      frames.skipBytes(length);
    }
    frames.release();
    requireNonNull(seat).send(out);
  }

  @Override
  public void close() {
    abandoned = true;
    if (seat != null) {
      seat.close();
    }
  }

  @Override
  public void reset() {
    abandoned = true;
    if (seat != null) {
      seat.reset();
    }
  }

  private final class Seat extends WebSocket {
    private final String path;

    Seat(String path) {
      this.path = path;
    }

    @Override
    void connected() {
      upgrade(pool.dialer, path);
    }

    @Override
    void streamBegan() {
      client.linkOpened(ColyseusLink.this);
    }

    @Override
    void message(ByteBuf in, int at, int length, ByteBuf frames) {
      switch (in.getByte(at)) {
        case ROOM_DATA_BYTES -> frames.writeShort(length - 1).writeBytes(in, at + 1, length - 1);
        case ROOM_DATA, STATE, STATE_PATCH ->
            Frames.begin(frames, Frames.ROOM, length).writeBytes(in, at, length);
        case JOIN_ROOM -> {
          joined = true;
          sendMessage(BINARY, in, at, 1);
          Frames.begin(frames, Frames.ACCEPTED, 0);
        }
        default ->
            fail("Colyseus said " + in.toString(at, length, US_ASCII).replaceAll("[^ -~]", ""));
      }
    }

    @Override
    void deliver(ByteBuf frames) {
      client.linkRead(ColyseusLink.this, frames);
    }

    @Override
    void streamEnded(String reason) {
      failed(reason);
    }
  }
}
