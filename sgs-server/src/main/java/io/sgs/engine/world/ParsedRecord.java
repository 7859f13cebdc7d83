package io.sgs.engine.world;

import static java.util.Objects.requireNonNull;

import io.sgs.engine.serial.Decoded;
import io.sgs.engine.serial.Decoder;
import io.sgs.engine.session.ChannelLayout;
import io.sgs.engine.session.SessionLayout;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Text;
import io.sgs.engine.store.Version;
import io.sgs.engine.txn.StoredRecord;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One parsed record of the store, with its contents and the objects that it keeps alive. */
@SuppressWarnings("ByteBufferBackingArray") // The buffer wraps a whole array.
public final class ParsedRecord {

  private static final int LOGIN_OWNER_AT = Long.BYTES + 2 * Integer.BYTES;
  private static final int TIMER_OWNER_AT = 1 + Long.BYTES;
  private static final int JOB_OWNER_AT = 2 * Long.BYTES + Integer.BYTES;

  /** The record's fields, as strings and longs, in the order that a dump shows them. */
  final Map<String, Object> facts = new LinkedHashMap<>();

  private final List<Long> references = new ArrayList<>();

  private long optionalReference;

  private final Decoder decoder;
  private @Nullable Decoded serialized;

  ParsedRecord(Version stored, Decoder decoder) throws IOException {
    this.decoder = decoder;
    try {
      read(stored.key(), ByteBuffer.wrap(requireNonNull(stored.bytes())));
    } catch (IndexOutOfBoundsException | NegativeArraySizeException | IllegalArgumentException e) {
      throw new IOException("its bytes make no sense (" + e + ")", e);
    }
  }

  /** Returns a game's object, or an identity of the game's own class, if the record holds one. */
  public @Nullable Decoded serialized() {
    return serialized;
  }

  /** Returns the ids of the objects that this record refers to. */
  public List<Long> references() {
    return references;
  }

  /**
   * Returns the id of an object that this record keeps alive but whose removal is normal, such as a
   * cancelled task. Returns 0 if there is none.
   */
  public long optionalReference() {
    return optionalReference;
  }

  /** Returns the name of the player whose session, task or job this is. */
  public @Nullable String owner() {
    return (String) facts.get("owner");
  }

  /**
   * Names a space's records. The switch has no default, so that a dump or a check cannot overlook a
   * new space.
   */
  public static String kindOf(Space space) {
    return switch (space) {
      case OBJECT -> "object";
      case BINDING -> "binding";
      case SERVICE_BINDING -> "serviceBinding";
      case CHANNEL_NAME -> "channelName";
      case MEMBER -> "member";
      case MEMBERSHIP -> "membership";
      case LOGIN -> "login";
      case RESUME -> "resume";
      case HANDLED -> "handled";
      case DELIVERY -> "delivery";
      case CHECKPOINT -> "checkpoint";
      case ONLINE -> "online";
      case PLAYER -> "player";
      case LOG_RETENTION -> "trail";
      case TIMER -> "task";
      case WALL_TIMER -> "wallClockTask";
      case JOB -> "job";
      case ACCOUNT -> "account";
      case NAME_SKELETON -> "nameSkeleton";
      case ROOT -> "root";
      case UPGRADE -> "upgrade";
      case CLASS -> "class";
      case META -> "meta";
    };
  }

  /** Names a record in a report. */
  public static String label(Key key) {
    String which =
        switch (key.space()) {
          case OBJECT, LOGIN, MEMBER, MEMBERSHIP, CHECKPOINT -> Long.toString(key.number());
          case TIMER, WALL_TIMER, JOB -> Long.toString(key.second());
          default -> key.number() == 0 ? "'" + key.name() + "'" : Long.toString(key.number());
        };
    return kindOf(key.space()) + " " + which;
  }

  private void read(Key key, ByteBuffer bytes) throws IOException {
    switch (key.space()) {
      case OBJECT -> readObject(bytes);
      case BINDING, SERVICE_BINDING, CHANNEL_NAME, ONLINE, ROOT -> {
        facts.put("name", key.name());
        refer("object", bytes.getLong(0));
      }
      case MEMBER, MEMBERSHIP -> {
        boolean byChannel = key.space() == Space.MEMBER;
        refer("channel", byChannel ? key.number() : key.second());
        refer("session", byChannel ? key.second() : key.number());
      }
      case LOGIN -> {
        optionalReference = key.number();
        facts.put("session", optionalReference);
        refer("listener", bytes.getLong(0));
        readOwner(bytes, LOGIN_OWNER_AT);
      }
      case TIMER, WALL_TIMER -> {
        optionalReference = key.second();
        facts.put("object", optionalReference);
        facts.put("dueMillis", key.number());
        if (bytes.get(0) != 0) {
          facts.put("periodMillis", bytes.getLong(1));
        }
        readOwner(bytes, TIMER_OWNER_AT);
      }
      case JOB -> {
        refer("object", key.second());
        facts.put("key", new UUID(bytes.getLong(0), bytes.getLong(Long.BYTES)).toString());
        facts.put("failures", (long) bytes.getInt(2 * Long.BYTES));
        readOwner(bytes, JOB_OWNER_AT);
      }
      // An account's record is a password's hash, which no dump should spread.
      case ACCOUNT, NAME_SKELETON, PLAYER, UPGRADE -> facts.put("name", key.name());
      default -> facts.put("number", key.number());
    }
  }

  private void readObject(ByteBuffer bytes) throws IOException {
    switch (bytes.get(0)) {
      case StoredRecord.SESSION_TAG -> readOwner(bytes, SessionLayout.ownerAt(bytes.array()));
      case StoredRecord.CHANNEL_TAG -> {
        refer("listener", ChannelLayout.listener(bytes.array()));
        facts.put("name", ChannelLayout.name(bytes.array()));
      }
      default -> decode(bytes.array());
    }
  }

  /** An owner is a tag, a name with its length, and then any serialized identity. */
  private void readOwner(ByteBuffer bytes, int at) throws IOException {
    int nameAt = at + 1 + Integer.BYTES;
    int nameBytes = bytes.getInt(at + 1);
    Objects.checkFromIndexSize(nameAt, nameBytes, bytes.limit());
    facts.put("owner", Text.decode(bytes.array(), nameAt, nameBytes));
    if (nameAt + nameBytes < bytes.limit()) {
      decode(Arrays.copyOfRange(bytes.array(), nameAt + nameBytes, bytes.limit()));
    }
  }

  private void decode(byte[] object) throws IOException {
    serialized = decoder.decode(object);
    references.addAll(serialized.references());
  }

  /** Notes a reference, given as an id or as a listener's handle, which may be negated or zero. */
  private void refer(String as, long handle) {
    if (handle != 0) {
      facts.put(as, Math.abs(handle));
      references.add(Math.abs(handle));
    }
  }
}
