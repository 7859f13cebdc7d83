package io.sgs.testkit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.ByteBufferBackedInputStream;
import io.sgs.engine.web.BackEndReply;
import io.sgs.engine.web.GameAccess;
import io.sgs.records.RecordClient;
import io.sgs.records.Request;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Carries the real record client's requests to the back end's route, and their replies back. */
final class BackOfficeClient extends RecordClient {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Simulation simulation;
  private final @Nullable String key;

  BackOfficeClient(Simulation simulation, @Nullable String key) {
    this.simulation = simulation;
    this.key = key;
  }

  <R extends @Nullable Object> R call(Request<R> request) {
    return PlayerRecords.outcomeOf(request, request(request));
  }

  @Override
  protected void send(ByteBuffer message) throws IOException {
    JsonNode request = JSON.readTree(new ByteBufferBackedInputStream(message));
    String name = request.path("request").asText();
    byte[] body = JSON.writeValueAsBytes(request.path("body"));
    BackEndReply reply =
        simulation.serve(new GameAccess.Request(GameAccess.Route.CALL, name, body, key));
    if (reply == null) {
      return;
    } else if (!reply.type().equals(BackEndReply.JSON)) {
      throw new AssertionError(
          "The game's CallHandler answered " + name + ". Declare it with api.backOffice().");
    }
    JsonNode json = JSON.readTree(reply.body());
    ObjectNode answer = JSON.createObjectNode();
    answer.set("id", request.path("id"));
    answer.set(reply.isOk() ? "body" : "error", reply.isOk() ? json : json.path("error"));
    receive(null, ByteBuffer.wrap(JSON.writeValueAsBytes(answer)));
  }
}
