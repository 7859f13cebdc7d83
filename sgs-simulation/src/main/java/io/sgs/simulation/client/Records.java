package io.sgs.simulation.client;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.sgs.records.MapKind;
import io.sgs.records.Mirror;
import io.sgs.records.MirrorListener;
import io.sgs.records.RecordClient;
import io.sgs.simulation.game.Mirrors;
import io.sgs.simulation.history.Entry;
import io.sgs.simulation.history.Frame;
import io.sgs.simulation.history.View;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.TreeMap;

/**
 * The real record client. Its frames stay out of the history, and what it makes of them goes in.
 */
final class Records extends RecordClient {
  private static final String CHANNELS = "sgs.records/";

  private final Client client;
  private final Map<String, Mirror<Mirrors.Note>> mirrors = new TreeMap<>();

  Records(Client client) {
    this.client = client;
    var recorder =
        new MirrorListener<Mirrors.Note>() {
          @Override
          public void updated() {
            client.history.add(new Entry.Mirrored(client.number, views()));
          }
        };
    for (MapKind<Mirrors.Note> kind : Mirrors.KINDS) {
      Mirror<Mirrors.Note> mirror = mirror(kind.name(), kind.type());
      mirror.listen(recorder);
      mirrors.put(kind.name(), mirror);
    }
  }

  /** Returns false if the frame is not the layer's. */
  boolean take(Frame frame) {
    boolean onChannel = owns(frame.channel());
    boolean isJson = frame.text().startsWith("{");
    if (isJson) {
      receive(onChannel ? frame.channel() : null, US_ASCII.encode(frame.text()));
    }
    return isJson || onChannel;
  }

  static boolean owns(String channel) {
    return channel.startsWith(CHANNELS);
  }

  /** Sends a request as the message of this number. */
  void play(int message) {
    client.history.add(new Entry.Asked(client.number, message));
    var unused =
        request(new Mirrors.Play())
            .whenComplete(
                (none, failure) ->
                    client.history.add(
                        new Entry.Answered(client.number, message, failure == null)));
  }

  @Override
  protected void send(ByteBuffer message) {
    client.sendJson(US_ASCII.decode(message).toString());
  }

  private Map<String, View> views() {
    var views = new TreeMap<String, View>();
    mirrors.forEach(
        (kind, mirror) -> {
          var texts = new TreeMap<String, String>();
          mirror.entries().forEach((key, note) -> texts.put(key, note.text()));
          if (!mirror.maps().isEmpty() || !texts.isEmpty()) {
            views.put(kind, new View(mirror.maps(), mirror.isReady(), texts));
          }
        });
    return views;
  }
}
