package io.sgs.conformance;

import static io.sgs.conformance.Transcript.JSON;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sgs.client.simple.SimpleClient;
import io.sgs.rooms.client.EntityView;
import io.sgs.rooms.client.RoomClient;
import java.util.Comparator;

/** The commands of the layer "rooms" on {@link RoomClient}. */
final class RoomProgram implements RoomClient.Listener {
  enum Mood {
    CALM,
    ANGRY
  }

  static final class Bat {
    public int id;
    public double x;
    public String name;
    public Mood mood;
    public boolean awake;
    public long gold;
  }

  record Cave(int score) {}

  record Input(float dx, boolean fire) {}

  record Squeak(String text, int bat, float volume, boolean loud) {}

  private final ArrayNode heard = JSON.createArrayNode();
  private final RoomClient room;
  private final EntityView<Bat> bats;

  RoomProgram(SimpleClient client) {
    room = new RoomClient(client.roomTransport());
    room.setInterpolating(false);
    room.setListener(this);
    room.on(Squeak.class, heard::addPOJO);
    bats = room.entities(Bat.class);
    bats.onAdded(bat -> heard.add("added " + bat.id));
    bats.onRemoved(bat -> heard.add("removed " + bat.id));
  }

  JsonNode look() {
    try {
      room.update();
    } catch (IllegalStateException malformed) {
      // The client has left the room, which the view shows.
    }
    Cave cave = room.state(Cave.class);
    ObjectNode view = JSON.createObjectNode().put("id", room.roomId()).put("live", room.isLive());
    view.put("score", cave == null ? null : cave.score).set("heard", heard.deepCopy());
    heard.removeAll();
    ArrayNode seen = view.putArray("bats");
    bats.stream()
        .sorted(Comparator.comparingInt(bat -> bat.id))
        .forEach(bat -> seen.add(JSON.<ObjectNode>valueToTree(bat).put("mine", bats.isMine(bat))));
    return view;
  }

  void input(JsonNode input) {
    room.sendInput(JSON.convertValue(input, Input.class));
  }

  @Override
  public void joined() {
    heard.add("joined");
  }

  @Override
  public void rewound() {
    heard.add("rewound");
  }

  @Override
  public void left() {
    heard.add("left");
  }

  @Override
  public void unreachable(String reason) {
    heard.add("unreachable " + reason);
  }
}
