package io.sgs.perf.trial;

/** Follows a trial as it runs. */
public interface Observer {
  void sampled(Sample sample);

  /** A line of the server's log. Called on a thread of its own. */
  void logged(String line);
}
