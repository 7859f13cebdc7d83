package io.sgs.conformance;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** Stands for the program that uses a client: it takes commands, and says what it is told. */
abstract class Adapter {
  /** Each command gets one of these, "done" or "threw". */
  final BlockingQueue<JsonNode> outcomes = new LinkedBlockingQueue<>();

  final BlockingQueue<JsonNode> events = new LinkedBlockingQueue<>();

  abstract void command(JsonNode command) throws IOException;

  /** Any thread. */
  final void report(JsonNode line) {
    String name = line.path(0).asText();
    (name.equals("done") || name.equals("threw") ? outcomes : events).add(line);
  }
}
