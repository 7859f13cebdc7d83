package io.sgs.records;

import io.sgs.app.ErrorCode;
import io.sgs.app.RollbackException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Says no. Thrown from a request's handler, it rolls the transaction back, and the client gets its
 * code and message. Thrown from {@link RecordGame#joined}, it rolls back and refuses the login with
 * its message. A back end gets it with status 422. It is not logged.
 */
public final class Refusal extends RollbackException implements ErrorCode {
  private static final long serialVersionUID = 1;
  private static final Pattern CODE = Pattern.compile("[\\w.-]{1,64}");

  private final String code;
  private final @Nullable String field;
  private boolean temporary;

  /** A refusal whose message is its code. */
  public Refusal(String code) {
    this(code, code);
  }

  /**
   * A refusal with words for the player.
   *
   * @param code for the client's program: up to 64 ASCII letters, digits, and {@code _ . -}
   * @param message the client gets its first 1,000 characters
   * @throws IllegalArgumentException if the code is not of that form
   */
  public Refusal(String code, String message) {
    this(code, message, null);
  }

  Refusal(String code, String message, @Nullable String field) {
    super(message);
    if (!CODE.matcher(code).matches()) {
      throw new IllegalArgumentException(
          "'%s' is not a code. Use up to 64 ASCII letters, digits, and _ . -".formatted(code));
    }
    this.code = code;
    this.field = field;
  }

  /**
   * A refusal that will not last. A client or a back end gets it as any other, but a task or a
   * job's callback that throws it runs again, backing off to once a second.
   */
  public static Refusal temporary(String code, String message) {
    var refusal = new Refusal(code, message);
    refusal.temporary = true;
    return refusal;
  }

  @Override
  public boolean isTemporary() {
    return temporary;
  }

  /** What the client's program tells this refusal by. */
  @Override
  public String code() {
    return code;
  }

  /** For a {@code bad_request} of the layer's own, the path of the field at fault. */
  @Override
  public @Nullable String field() {
    return field;
  }
}
