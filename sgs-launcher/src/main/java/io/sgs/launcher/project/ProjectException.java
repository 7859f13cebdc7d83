package io.sgs.launcher.project;

/** A project cannot be written. The message is one line that names the cause and the fix. */
public final class ProjectException extends RuntimeException {
  private static final long serialVersionUID = 1;

  ProjectException(String message) {
    super(message);
  }
}
