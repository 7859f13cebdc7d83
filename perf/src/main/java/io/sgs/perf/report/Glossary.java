package io.sgs.perf.report;

import io.sgs.perf.trial.Column;
import io.sgs.perf.trial.Figure;

/** Says what the report's figures and plots mean, for a reader who has not seen the manual. */
final class Glossary {
  private Glossary() {}

  /** Returns "" for a figure whose name says it all. */
  static String ofFigure(String name) {
    return switch (name) {
      case Figure.RATE -> "Timed operations completed, by all clients together";
      case Figure.P50 -> "Half of the timed operations were faster than this";
      case Figure.P99 -> "99% of them were faster than this";
      case Figure.MAX -> "The slowest of them";
      case "seats" -> "Players and spectators in all rooms";
      case "tick time" -> "The mean time of a tick in the busiest room, encoding included";
      case Figure.TICK_LATENESS -> "The longest that any room's tick started after it was due";
      case Figure.SESSION_BYTES -> "Memory for each client; rough below a few thousand clients";
      case "heap per session" -> "The part of that on the Java heap";
      case "direct per session" -> "The part of that in network buffers";
      case "resident per session" -> "Growth of the whole process; negative if it shrank";
      case "live heap" -> "The server's heap in use after a full garbage collection";
      case "server CPU" -> "100% is one core";
      case "generator CPU" -> "What the simulated clients used; 100% is one core";
      case "time in GC" -> "The share of time that garbage collection paused the server";
      case "longest loop lag" -> "The longest that a network thread of the server was held up";
      case "resident" -> "The most physical memory that the server's process used";
      default -> "";
    };
  }

  static String title(Column column) {
    return switch (column) {
      case CLIENTS -> "Clients logged in, bystanders included";
      case RATE -> "Timed operations completed";
      case SENT -> "Messages sent by clients";
      case RECEIVED -> "Messages received by clients";
      case P50 -> "Latency, median (p50)";
      case P99 -> "Latency, 99th percentile (p99)";
      case MAX -> "Latency, slowest (max)";
      case LOOP_LAG -> "Longest delay of a network thread";
      case GC_PAUSE -> "Longest garbage collection pause";
      case HEAP -> "Server's heap, garbage included";
      case DIRECT -> "Server's network buffers (direct memory)";
      case RESIDENT -> "Server's physical memory (resident)";
      case FILES -> "Server's open files and sockets";
      case SERVER_CPU -> "Server's CPU (100% is one core)";
      case GENERATOR_CPU -> "Simulated clients' CPU (generator)";
    };
  }
}
