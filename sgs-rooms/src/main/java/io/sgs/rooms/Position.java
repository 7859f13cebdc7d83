package io.sgs.rooms;

/** A place in a room. */
public record Position(double x, double y, double z) {
  /** A place in a room that has two dimensions. */
  public Position(double x, double y) {
    this(x, y, 0);
  }
}
