package io.sgs.perf.scenario;

/** What ends a {@link Search}. */
enum Limit {
  CLIENTS("--clients", "The search reached --clients and met no limit.", "Raise --clients."),
  OPEN_FILES(
      "open files",
      "The server may open no more files, and each client takes one.",
      "Raise ulimit -n, and sgs.net.connections.max if that is set."),
  GENERATOR_FILES(
      "the generator's open files",
      "The harness may open no more files, and each client takes one.",
      "Raise ulimit -n, or spread the clients over more processes with --drones."),
  HEAP(
      "heap",
      "The server's heap is full.",
      "Give the server more with --heap, or keep less in memory for each player."),
  DIRECT_MEMORY(
      "direct memory",
      "The server's direct memory, which holds its network buffers, is full.",
      "Give the server more with -J-XX:MaxDirectMemorySize=SIZE."),
  THREADS(
      "threads",
      "The system gives the server no more threads.",
      "Raise ulimit -u, and check that the game starts no thread for each player."),
  REFUSALS(
      "refused logins",
      "The server refused a login.",
      "If the game has a limit on players, raise it. If the game's login code threw, --out DIR"
          + " saves the exception in server.log."),
  LATENCY(
      "latency",
      "The server answers too slowly.",
      "Find the slow handlers, or the objects that they conflict on, with the console: see \"Why is"
          + " it slow?\" in docs/reference/operations.md. If the server used little CPU, stop"
          + " other programs, or try a faster disk with --store-dir. If your players can wait longer, raise --p99."),
  TICK_TIME(
      "tick time",
      "A room's ticks take too long.",
      "One thread runs a room, so more cores will not help. Spread the players over more rooms,"
          + " shrink their view radius, do less in tick(), or lower the room's tick rate."),
  LATE_TICKS(
      "late ticks",
      "Ticks start late, because the rooms wait for a core.",
      "Use more cores or more nodes, do less in tick(), or lower the rooms' tick rate."),
  FULL_ROOM(
      "a full room",
      "Players get no seat in a room.",
      "Have the game open another room when one is full. If players only wait in a queue, raise"
          + " --warmup, which is also how long each step waits for seats."),
  REFUSED_ROOMS(
      "refused rooms",
      "The server refuses to open more rooms.",
      "Raise the setting that the server names, if the machine has CPU to spare. Otherwise make"
          + " ticks cheaper, or use more cores or more nodes."),
  GENERATOR(
      "the generator",
      "The harness could not run its clients fast enough.",
      "Give the clients more --threads, or run them on other machines with --drone.");

  /** The limit's name in the summary's table and in summary.json. */
  final String label;

  final String explanation;
  final String advice;

  Limit(String label, String explanation, String advice) {
    this.label = label;
    this.explanation = explanation;
    this.advice = advice;
  }

  /** Whether the server may hold more clients than the search reached. */
  boolean isOfTheHarness() {
    return this == CLIENTS || this == GENERATOR_FILES || this == GENERATOR;
  }

  Bottleneck shownBy(String evidence) {
    return new Bottleneck(this, evidence);
  }
}
