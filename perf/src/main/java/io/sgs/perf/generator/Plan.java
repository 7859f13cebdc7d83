package io.sgs.perf.generator;

/**
 * One generator's part in a load: the clients whose number is {@code index} modulo {@code count}.
 *
 * @param script the name of each client's class
 * @param clockCorrectionNanos what to add to this generator's clock to get the harness's
 */
public record Plan(
    String script,
    Shape shape,
    Endpoint endpoint,
    int index,
    int count,
    long clockCorrectionNanos) {

  public Plan correctedBy(long nanos) {
    return new Plan(script, shape, endpoint, index, count, nanos);
  }
}
