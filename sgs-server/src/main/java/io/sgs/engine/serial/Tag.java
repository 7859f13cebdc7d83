package io.sgs.engine.serial;

/**
 * The number that starts each value of the fast form. {@link Leaf} and {@link Container} hold the
 * rest. All of them are stored, so none may ever change its meaning.
 */
final class Tag {
  static final int NULL = 0;

  /**
   * Tags an object that came earlier. Its number among the objects whose identity is kept follows.
   */
  static final int SEEN = 1;

  static final int REFERENCE = 2;

  /**
   * This base plus a catalog id tags an object, a record, an enum constant or an array of objects.
   */
  static final int CLASS_BASE = 64;

  private Tag() {}
}
