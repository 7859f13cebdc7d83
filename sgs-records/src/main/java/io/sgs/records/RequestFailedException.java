package io.sgs.records;

import org.jspecify.annotations.Nullable;

/** Why a client's request has no answer. */
public final class RequestFailedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String code;
  private final @Nullable String field;

  RequestFailedException(String code, String message, @Nullable String field) {
    super(message);
    this.code = code;
    this.field = field;
  }

  /**
   * The code of the game's refusal; or {@code unknown_request}, {@code bad_request}, {@code
   * client_too_old} or {@code internal} from the server; or {@code unsent} or {@code disconnected}
   * from the client. After the last, the request may have taken effect. After any other, it has
   * not.
   */
  public String code() {
    return code;
  }

  /** For {@code bad_request}, the path of the field at fault, such as {@code items[2].count}. */
  public @Nullable String field() {
    return field;
  }
}
