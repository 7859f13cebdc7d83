package io.sgs.perf.bench;

import io.sgs.app.ManagedObject;
import io.sgs.app.ManagedReference;
import io.sgs.engine.serial.ClassCatalog;
import io.sgs.engine.serial.ObjectReference;
import io.sgs.engine.serial.ObjectSource;
import io.sgs.engine.serial.Serializer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * What one transaction spends on one object: read a copy, perhaps change it, and serialize it to
 * find out whether it changed. Plain java.io does the same job as the baseline.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 4, time = 1)
@Measurement(iterations = 4, time = 1)
@Fork(1)
public class SerializerBenchmark {
  public enum Subject {
    /** Two references, left unchanged. */
    LISTENER,
    /** 20 items and 10 skills, changed. */
    PLAYER,
    /** The same with a {@link Random}. */
    PLAYER_WITH_RANDOM,
    /** The same with a {@link Locale}, which forces the java.io form. */
    PLAYER_WITH_LOCALE
  }

  @Param public Subject subject = Subject.LISTENER;

  private final ObjectSource source = new EmptySource();
  private final Serializer serializer =
      new Serializer(new ListCatalog(), getClass().getClassLoader(), 1 << 20);
  private byte[] stored = {};
  private byte[] storedByJavaIo = {};

  @Setup
  public void store() throws IOException {
    var first = new ObjectReference<>(123_456, source);
    Object root =
        switch (subject) {
          case LISTENER -> new Listener(first, new ObjectReference<>(123_457, source));
          case PLAYER -> new Player(first, null);
          case PLAYER_WITH_RANDOM -> new Player(first, new Random(1));
          case PLAYER_WITH_LOCALE -> new Player(first, Locale.ROOT);
        };
    stored = serializer.write(root, source);
    storedByJavaIo = writeWithJavaIo(root);
  }

  @Benchmark
  public byte @Nullable [] sgs() {
    Serializer.Loaded loaded = serializer.read(stored, source);
    play(loaded.root());
    return serializer.writeIfChanged(loaded.root(), loaded.baseline(), source);
  }

  @Benchmark
  public byte @Nullable [] javaIo() throws IOException, ClassNotFoundException {
    Object root = new ObjectInputStream(new ByteArrayInputStream(storedByJavaIo)).readObject();
    play(root);
    byte[] bytes = writeWithJavaIo(root);
    return Arrays.equals(bytes, storedByJavaIo) ? null : bytes;
  }

  private static void play(Object root) {
    if (root instanceof Player player) {
      player.gold++;
    }
  }

  private static byte[] writeWithJavaIo(Object root) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var out = new ObjectOutputStream(bytes)) {
      out.writeObject(root);
    }
    return bytes.toByteArray();
  }

  static final class Listener implements Serializable {
    final ManagedReference<?> session;
    final ManagedReference<?> player;

    Listener(ManagedReference<?> session, ManagedReference<?> player) {
      this.session = session;
      this.player = player;
    }
  }

  static final class Item implements Serializable {
    final String name;
    final int count;
    final float durability;

    Item(int number) {
      name = "item " + number;
      count = number;
      durability = 1f / (number + 1);
    }
  }

  static final class Player implements ManagedObject, Serializable {
    final String name;
    final List<Item> inventory = new ArrayList<>();
    final Map<String, Integer> skills = new HashMap<>();
    final ManagedReference<?> room;
    final @Nullable Serializable extra;
    long gold = 1500;

    Player(ManagedReference<?> room, @Nullable Serializable extra) {
      name = "a player";
      this.room = room;
      this.extra = extra;
      for (int i = 0; i < 20; i++) {
        inventory.add(new Item(i));
      }
      for (int i = 0; i < 10; i++) {
        skills.put("skill " + i, 10 * i);
      }
    }
  }

  private static final class ListCatalog implements ClassCatalog {
    private final List<byte[]> descriptions = new ArrayList<>();

    @Override
    public int idOf(byte[] description) {
      for (int i = 0; i < descriptions.size(); i++) {
        if (Arrays.equals(descriptions.get(i), description)) {
          return i + 1;
        }
      }
      descriptions.add(description);
      return descriptions.size();
    }

    @Override
    public byte[] description(int id) {
      return descriptions.get(id - 1);
    }
  }

  private static final class EmptySource implements ObjectSource {
    @Override
    public Object get(long id) {
      throw new UnsupportedOperationException("The benchmark follows no references.");
    }

    @Override
    public void setSerializing(boolean serializing) {}
  }
}
