package io.sgs.engine.serial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.app.ObjectIOException;
import java.io.IOException;
import java.io.ObjectStreamConstants;
import java.io.Serializable;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Stores objects with one build of a game, and loads them with the next. */
class ClassEvolutionTest {
  /** Each has a class {@code A} as its root. {@code S} stands for "Serializable, with UID 1". */
  enum Change {
    FIELDS_COME_AND_GO(
        "class A S int a = 1; long gone = 2; String z = \"z\"; Object o = new int[2]; }",
        "class A S String z; double added = 5; int a; Object more = 1; }",
        "z=String( z) added=Double:0.0 a=Integer:1 more=null"),
    FIELD_TURNS_TRANSIENT("class A S int a = 1; }", "class A S transient int a; }", "a=Integer:0"),
    DROPPED_FIELD_HELD_A_DROPPED_CLASS(
        "class B S } enum E { X } class A S Object b = new ArrayList<>(List.of(new B(), E.X,"
            + " new B[1])); Object e = EnumSet.of(E.X); String s = \"s\"; }",
        "class A S String s; }",
        "s=String( s)"),
    DROPPED_FIELD_HELD_A_SHARED_OBJECT(
        "class A S Object a = new ArrayList<>(List.of(1)); Object b = a; }",
        "class A S Object b; }",
        "b=ArrayList( Integer:1 )"),
    FIELD_TYPE_WIDENS(
        "class A S ArrayList<A> a = new ArrayList<>(List.of(this)); }",
        "class A S List<A> a; }",
        "a=ArrayList( #0 )"),
    GAINS_READ_OBJECT(
        "class A S Map<String, A> m = new HashMap<>(Map.of(\"k\", this)); }",
        "class A S Map<String, A> m; transient int n; private void readObject(ObjectInputStream in)"
            + " throws Exception { in.defaultReadObject(); n = m.size(); } }",
        "n=Integer:1"),
    GAINS_READ_RESOLVE(
        "class B S } class A S Object b = new B(); }",
        "class B S Object readResolve() { return 9; } } class A S Object b; }",
        "b=Integer:9"),
    LOSES_WRITE_OBJECT(
        "class A S int a = 1; private void writeObject(ObjectOutputStream out) throws IOException"
            + " { out.defaultWriteObject(); out.writeObject(\"extra\"); } }",
        "class A S int a; }",
        "a=Integer:1"),
    GAINS_SERIAL_PERSISTENT_FIELDS(
        "class A S int a = 1; int b = 2; }",
        "class A S int a; int b; private static final ObjectStreamField[] serialPersistentFields ="
            + " { new ObjectStreamField(\"b\", int.class) }; }",
        "a=Integer:0 b=Integer:2"),
    GAINS_A_SUPERCLASS(
        "class A S int a = 1; }",
        "class B S int b; private void readObjectNoData() { b = 7; } } class A extends B S int a; }",
        "a=Integer:1 b=Integer:7"),
    LOSES_A_SUPERCLASS(
        "class B S int b = 2; } class A extends B S int a = 1; }",
        "class A S int a; }",
        "a=Integer:1"),
    SUPERCLASS_FIELDS_CHANGE(
        "class B S int a = 2; int x = 3; } class A extends B S int a = 1; }",
        "class B S int a; int y; } class A extends B S int a; }",
        "a=Integer:1 a=Integer:2 y=Integer:0"),
    FIELD_MOVES_UP(
        "class B S } class A extends B S int a = 1; }",
        "class B S int a; } class A extends B S }",
        "a=Integer:0"),
    ENUM_GROWS_AND_REORDERS(
        "enum E { X, Y, Z } class A S E e = E.Y; Object s = EnumSet.of(E.X, E.Y); }",
        "enum E { Y, W, X } class A S E e; Object s; }",
        "e=E:Y s=RegularEnumSet( E:X E:Y )"),
    RECORD_COMPONENTS_CHANGE(
        "record R(int x, String gone, long y) S } class A S R r = new R(1, \"g\", 2); }",
        "record R(long y, char added, int x) S } class A S R r; }",
        "y=Long:2 added=Character:\0 x=Integer:1"),
    CLASS_BECOMES_A_RECORD(
        "class R S int x = 4; } class A S R r = new R(); }",
        "record R(int x) S } class A S R r; }",
        "x=Integer:4"),
    NO_UID_DECLARED(
        "class A implements Serializable { int a = 1; }",
        "class A implements Serializable { int a; int b; void method() {} }",
        "a=Integer:1 b=Integer:0"),
    UID_FIRST_DECLARED(
        "class A implements Serializable { int a = 1; }", "class A S int a; }", "a=Integer:1"),
    UID_RAISED(
        "class A S }",
        "class A implements Serializable { static final long serialVersionUID = 2; }",
        "!serialVersionUID"),
    PRIMITIVE_TYPE_CHANGES(
        "class A S int a; }", "class A S long a; }", "!incompatible types for field a"),
    USED_CONSTANT_REMOVED(
        "enum E { X, Y } class A S E e = E.Y; }",
        "enum E { X } class A S E e; }",
        "!enum constant Y does not exist"),
    USED_CLASS_REMOVED(
        "class B S } class A S Object b = List.of(new B()); }",
        "class A S Object b; }",
        "!.B is missing"),
    USED_ENUM_REMOVED(
        "enum E { X } class A S Object e = EnumSet.of(E.X); }",
        "class A S Object e; }",
        "!.E is missing"),
    VALUE_NO_LONGER_FITS(
        "class A S Object a = 1; }", "class A S String a; }", "!cannot assign instance"),
    TURNS_ABSTRACT(
        "class B S } class A S Object b = new B(); }",
        "abstract class B S } class A S Object b; }",
        "!Cannot load"),
    NO_LONGER_SERIALIZABLE(
        "class B S } class A S Object b = new B(); }",
        "class B { } class A S Object b; }",
        "!invalid for deserialization");

    final String before;
    final String after;

    /** Part of the loaded object's dump or, after a "!", of the failure's message. */
    final String expected;

    Change(String before, String after, String expected) {
      this.before = before;
      this.after = after;
      this.expected = expected;
    }
  }

  private static URLClassLoader before;
  private static URLClassLoader after;

  @BeforeAll
  static void compileBothBuilds(@TempDir Path folder) throws IOException {
    before = compile(folder.resolve("before"), change -> change.before);
    after = compile(folder.resolve("after"), change -> change.after);
  }

  @AfterAll
  static void closeLoaders() throws IOException {
    before.close();
    after.close();
  }

  @ParameterizedTest
  @EnumSource
  void bothFormsFollowJavaIo(Change change) throws Exception {
    var constructor = before.loadClass(change + ".A").getDeclaredConstructor();
    constructor.setAccessible(true);
    Object old = constructor.newInstance();
    var source = new MapSource();
    var catalog = new MemoryCatalog();
    var reader = new Serializer(catalog, after, 1 << 20);

    for (boolean fast : new boolean[] {true, false}) {
      var root = new Object[] {old, fast ? null : Locale.ROOT};
      byte[] bytes = new Serializer(catalog, before, 1 << 20).write(root, source);
      assertThat(bytes[0] == Serializer.FAST_FORM)
          .isEqualTo(fast && change != Change.LOSES_WRITE_OBJECT);
      assertShapesForetellTheOutcome(change, catalog, bytes);
      if (change.expected.startsWith("!")) {
        assertThatThrownBy(() -> reader.read(bytes, source))
            .isInstanceOf(ObjectIOException.class)
            .hasMessageContaining(change.expected.substring(1));
        assertThatThrownBy(() -> PlainJavaIo.copy(old, after))
            .isInstanceOfAny(
                IOException.class, ClassNotFoundException.class, ClassCastException.class);
        continue;
      }
      var loaded = reader.read(bytes, source);
      String dump = Dump.of(((Object[]) loaded.root())[0]);
      assertThat(dump).contains(change.expected);
      if (change != Change.NO_UID_DECLARED && change != Change.UID_FIRST_DECLARED) {
        assertThat(dump).isEqualTo(Dump.of(PlainJavaIo.copy(old, after)));
      }
      assertThat(reader.writeIfChanged(loaded.root(), loaded.baseline(), source)).isNull();
    }
  }

  private static void assertShapesForetellTheOutcome(
      Change change, MemoryCatalog catalog, byte[] bytes) throws IOException {
    var build = new Compatibility(catalog, after, Renames.NONE);
    var doubts = new ArrayList<String>();
    for (int id = 1; catalog.description(id) != null; id++) {
      doubts.addAll(build.doubts(id));
    }
    var faults = new FitWalk(build).over(new Decoder(catalog).decode(bytes).root).faults();
    if (change.expected.startsWith("!")) {
      assertThat(faults).isNotEmpty();
      assertThat(doubts).isNotEmpty();
    } else {
      assertThat(faults).isEmpty();
    }
  }

  @Test
  void comparingShapesInitializesNoClass() throws Exception {
    var catalog = new MemoryCatalog();
    int uid = ClassDescription.DECLARES_UID | ObjectStreamConstants.SC_SERIALIZABLE;
    int id =
        catalog.idOf(
            new ClassDescription(Touchy.class.getName(), uid, 1, 0, List.of(), List.of()).encode());
    assertThat(new Compatibility(catalog, getClass().getClassLoader(), Renames.NONE).doubts(id))
        .containsExactly(Touchy.class.getName() + " had the serialVersionUID 1 and now has 2");
  }

  static final class Touchy implements Serializable {
    private static final long serialVersionUID = 2;

    static final int LIMIT = Integer.parseInt("set up later");
  }

  private static URLClassLoader compile(Path folder, Function<Change, String> build)
      throws IOException {
    var arguments = new ArrayList<>(List.of("-proc:none", "-cp", folder.toString()));
    for (Change change : Change.values()) {
      Path file = Files.createDirectories(folder.resolve(change.name())).resolve("A.java");
      String classes =
          build
              .apply(change)
              .replace(
                  " S ", " implements Serializable { static final long serialVersionUID = 1; ");
      Files.writeString(
          file, "package %s; import java.io.*; import java.util.*; %s".formatted(change, classes));
      arguments.add(file.toString());
    }
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, arguments.toArray(String[]::new)))
        .isZero();
    return new URLClassLoader(new URL[] {folder.toUri().toURL()});
  }
}
