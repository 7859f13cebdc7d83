package io.sgs.engine.cluster;

import io.sgs.app.ObjectIOException;

/** The transaction has to run on a node with another build, or wait until none of those is left. */
final class OtherBuildException extends ObjectIOException {
  private static final long serialVersionUID = 1;

  OtherBuildException(String message) {
    super(message, true);
  }
}
