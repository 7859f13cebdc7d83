package io.sgs.perf.scenario;

/** What ends a {@link Search}. */
enum Limit {
  CLIENTS("--clients", "No limit was met before --clients. Raise that to look further."),
  OPEN_FILES(
      "open files",
      "The limit is open files: each client takes one, and the server may open no more. Raise"
          + " ulimit -n, and sgs.net.connections.max if that is set."),
  GENERATOR_FILES(
      "the generator's open files",
      "The limit is the harness's own open files, so the server may hold more. Raise ulimit -n, or"
          + " add --drones."),
  HEAP(
      "heap",
      "The limit is the server's heap. Raise it with --heap, or keep less for each player."),
  DIRECT_MEMORY(
      "direct memory",
      "The limit is the server's direct memory. Raise it with -J-XX:MaxDirectMemorySize=SIZE."),
  THREADS("threads", "The limit is the number of threads that the system gives the server."),
  REFUSALS("refused logins", "The limit is the server's own: it refuses further logins."),
  LATENCY("latency", "The limit is latency: with more clients, the server answers too slowly."),
  GENERATOR(
      "the generator",
      "The limit is the harness, which could not keep up, so the server may hold more.");

  /** The limit's name in the summary's table and in summary.json. */
  final String label;

  /** The limit and what to do about it, in whole sentences. */
  final String explanation;

  Limit(String label, String explanation) {
    this.label = label;
    this.explanation = explanation;
  }
}
