package io.sgs.engine.serial;

import io.sgs.app.ExceptionRetryStatus;
import io.sgs.app.ObjectIOException;
import io.sgs.app.TransactionException;
import java.io.Externalizable;
import java.io.InvalidClassException;
import java.io.InvalidObjectException;
import java.lang.reflect.InvocationTargetException;

/** Builds the exceptions that a game gets when an object cannot be stored or loaded. */
final class SerializationErrors {
  private SerializationErrors() {}

  static ObjectIOException directPointer(Object root, Object target) {
    String path = FieldPath.find(root, target);
    return cannotStore(
        root,
        ("%s points directly to another managed object, a %s. Hold a ManagedReference from"
                + " DataManager.createReference instead, or make the field transient.%s")
            .formatted(path, target.getClass().getName(), captureHint(path)));
  }

  static ObjectIOException notSerializable(Object root, Object target) {
    String path = FieldPath.find(root, target);
    return cannotStore(
        root,
        ("%s is a %s, which is not Serializable. Make that class Serializable, or make the field"
                + " transient.%s")
            .formatted(path, target.getClass().getName(), captureHint(path)));
  }

  static ObjectIOException lacksConstructor(Object root, Object target) {
    String fix =
        target instanceof Externalizable
            ? "Give it a public constructor with no arguments."
            : "Make its superclasses Serializable, or give the nearest one that is not a protected constructor with no arguments.";
    return cannotStore(
        root,
        "%s is a %s, which could never be loaded again. %s"
            .formatted(FieldPath.find(root, target), target.getClass().getName(), fix));
  }

  static ObjectIOException substitutes(Object root) {
    return cannotStore(
        root,
        "a ManagedObject may not have or inherit writeReplace or readResolve, as it must keep its"
            + " identity. Remove the method, or move it to a plain class held in a field.");
  }

  static ObjectIOException tooLarge(Object root, int limitBytes) {
    return cannotStore(
        root,
        ("it takes more than %d bytes. Split it into several managed objects, or raise"
                + " sgs.data.object.size.max.")
            .formatted(limitBytes));
  }

  static ObjectIOException tooDeep(Object root) {
    return cannotStore(
        root,
        ("its objects are nested too deeply (the limit is %d levels, or the thread's stack). Keep"
                + " a long chain in a collection, or break it with a ManagedReference.")
            .formatted(Serializer.MAX_DEPTH));
  }

  static RuntimeException whileWriting(Object root, Throwable cause) {
    return concernsTransaction(cause)
        ? (RuntimeException) cause
        : new ObjectIOException(
            "Cannot store a " + root.getClass().getName() + ": " + cause, cause, false);
  }

  static RuntimeException whileReading(Throwable caught) {
    // An exception from a record's constructor arrives wrapped in another.
    boolean wrapped =
        caught instanceof InvalidObjectException || caught instanceof InvocationTargetException;
    Throwable inner = wrapped ? caught.getCause() : null;
    if (inner instanceof OutOfMemoryError exhausted) {
      throw exhausted;
    }
    Throwable cause =
        inner != null && (concernsTransaction(inner) || caught instanceof InvocationTargetException)
            ? inner
            : caught;
    if (concernsTransaction(cause)) {
      return (RuntimeException) cause;
    }
    String reason;
    if (cause instanceof ClassNotFoundException) {
      reason =
          "its class %s is missing. Put the class back on sgs.app.classpath, or declare its new name."
              .formatted(cause.getMessage());
    } else if (cause instanceof InvalidClassException || cause instanceof ClassCastException) {
      reason =
          "%s. If the class was changed, undo that; docs/reference/serialization.md lists the safe changes."
              .formatted(cause.getMessage());
    } else if (cause instanceof StackOverflowError) {
      reason =
          "the stack overflowed. Look for a readObject or hashCode that loads objects in a loop.";
    } else {
      reason = cause.toString();
    }
    return new ObjectIOException("Cannot load a stored object: " + reason, cause, false);
  }

  private static boolean concernsTransaction(Throwable thrown) {
    return thrown instanceof TransactionException
        || (thrown instanceof RuntimeException && thrown instanceof ExceptionRetryStatus);
  }

  private static String captureHint(String path) {
    if (path.contains(".this$")) {
      return " A this$ field is an inner class's pointer to its outer object; a static nested class"
          + " has none.";
    }
    return path.contains(".arg$") || path.contains(".val$")
        ? " An arg$ or val$ field is a variable captured by a lambda or a local class."
        : "";
  }

  private static ObjectIOException cannotStore(Object root, String reason) {
    return new ObjectIOException(
        "Cannot store a " + root.getClass().getName() + ": " + reason, false);
  }
}
