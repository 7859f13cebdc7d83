package io.sgs.rooms;

import com.google.common.reflect.TypeToken;
import io.sgs.app.ManagedObject;
import io.sgs.wire.Frames;
import io.sgs.wire.rooms.EntityHistory;
import io.sgs.wire.rooms.FieldSpec;
import io.sgs.wire.rooms.Kind;
import io.sgs.wire.rooms.Packets;
import io.sgs.wire.rooms.Schema;
import io.sgs.wire.rooms.Welcome;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;

/** What reflection finds in a class of room. Making one also proves that all of it can be sent. */
final class RoomType {
  /** A seat's client learns these three as it does an entity's fields. */
  static final Kind SEAT_KIND =
      new Kind(
          "Seat",
          List.of(
              FieldSpec.ranged("followed", FieldSpec.Type.INTEGER, 0, Integer.MAX_VALUE),
              FieldSpec.ranged(
                  "team", FieldSpec.Type.INTEGER, Integer.MIN_VALUE, Integer.MAX_VALUE),
              FieldSpec.plain("spectator", FieldSpec.Type.BOOLEAN, List.of())));

  static final EntityHistory.Layout SEAT_LAYOUT =
      new EntityHistory.Layout(Packets.SEAT, 3, new int[] {7, 7, 7}, 0);

  private static final ClassValue<RoomType> KNOWN =
      new ClassValue<>() {
        @Override
        protected RoomType computeValue(Class<?> type) {
          return new RoomType(type);
        }
      };

  /** A field of the room that holds {@link Entities}. */
  record EntitySet(Field field, EntityType type, EntityHistory.Layout layout) {}

  final EntityType own;
  final List<EntitySet> sets = new ArrayList<>();
  final RecordType input;
  final List<RecordType> events = new ArrayList<>();
  final Schema schema;
  private final Class<?> type;

  static RoomType of(Class<?> type) {
    return KNOWN.get(type);
  }

  private RoomType(Class<?> type) {
    if (!Room.class.isAssignableFrom(type) || ManagedObject.class.isAssignableFrom(type)) {
      throw new IllegalArgumentException(
          type.getName() + " must extend Room, and not be a ManagedObject.");
    }
    this.type = type;
    own = EntityType.of(type);
    var kinds = new ArrayList<>(List.of(own.kind, SEAT_KIND));
    for (Field field : EntityType.fieldsOf(type)) {
      if (field.getType() == Entities.class) {
        EntityType members = EntityType.of(memberClassOf(field));
        if (!kinds.contains(members.kind)) {
          kinds.add(members.kind);
        }
        field.setAccessible(true);
        sets.add(new EntitySet(field, members, members.layout(kinds.indexOf(members.kind))));
      }
    }
    input = RecordType.ofInput(inputClass());
    Sends sends = type.getAnnotation(Sends.class);
    if (sends != null) {
      Arrays.stream(sends.value()).map(RecordType::ofEvent).forEach(events::add);
    }
    schema =
        new Schema(
            List.copyOf(kinds), input.kind, events.stream().map(event -> event.kind).toList());
    checkNames(kinds.subList(Packets.FIRST_ENTITY, kinds.size()));
    checkNames(schema.events());
    if (new Welcome(Long.MAX_VALUE, Long.MAX_VALUE, 1, schema).encode(0).length
        > Frames.MAX_BODY_BYTES) {
      throw new IllegalArgumentException(
          "The names in %s take over 64 KiB to describe. Send a large enum as a number."
              .formatted(type.getName()));
    }
  }

  private Class<?> memberClassOf(Field field) {
    if (!Modifier.isTransient(field.getModifiers())
        && TypeToken.of(type).resolveType(field.getGenericType()).getType()
            instanceof ParameterizedType set
        && set.getActualTypeArguments()[0] instanceof Class<?> member) {
      return member;
    }
    throw new IllegalArgumentException(
        "%s.%s must name its class, as in Entities<Fighter>, and not be transient."
            .formatted(type.getName(), field.getName()));
  }

  private Class<?> inputClass() {
    Type declared = TypeToken.of(type).resolveType(Room.class.getTypeParameters()[0]).getType();
    if (declared instanceof Class<?> record && record.isRecord()) {
      return record;
    }
    throw new IllegalArgumentException(
        type.getName()
            + " must name the record that players send, as in Room<Input>. It may be empty.");
  }

  private void checkNames(List<Kind> kinds) {
    var names = new HashSet<String>();
    for (Kind kind : kinds) {
      if (!names.add(kind.name())) {
        throw new IllegalArgumentException(
            "Clients of %s would know two classes as %s. Rename one."
                .formatted(type.getName(), kind.name()));
      }
    }
  }

  /** Whether both types send the same fields to the same audiences. */
  boolean sendsAs(RoomType other) {
    return schema.equals(other.schema) && audiences().equals(other.audiences());
  }

  private List<String> audiences() {
    return sets.stream()
        .map(set -> set.layout.number() + Arrays.toString(set.layout.visible()))
        .toList();
  }

  void checkHasEntities(Class<?> member) {
    if (sets.stream().noneMatch(set -> set.type.type == member)) {
      throw new IllegalArgumentException(
          "%s has no field of the type Entities<%s>. Keep the set in one."
              .formatted(type.getName(), member.getSimpleName()));
    }
  }

  /** A set that this build has added to the class starts empty in a room that was stored before. */
  static Entities<?> entitiesOf(Room<?> room, EntitySet set) {
    try {
      if (set.field.get(room) == null) {
        set.field.set(room, new Entities<>(room));
      }
      return (Entities<?>) set.field.get(room);
    } catch (IllegalAccessException unexpected) {
      throw new LinkageError("The field was made accessible.", unexpected);
    }
  }
}
