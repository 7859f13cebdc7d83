package io.sgs.launcher;

import static java.util.Objects.requireNonNull;

import io.sgs.engine.serial.Compatibility.DeclaredField;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Finds the fields that a class sets when it is constructed, but not when it is loaded. It reads
 * the bytecode, where a field's initializer is part of each constructor.
 */
final class Initializers {
  private static final int MAJOR_VERSION_AT = 6;
  private static final Set<Integer> ZEROS =
      Set.of(
          Opcodes.ACONST_NULL,
          Opcodes.ICONST_0,
          Opcodes.LCONST_0,
          Opcodes.FCONST_0,
          Opcodes.DCONST_0);

  private final Map<Class<?>, Set<String>> missed = new HashMap<>();

  /** A record misses none, because loading it runs its constructor. */
  boolean areMissed(DeclaredField field) {
    return !field.owner().isRecord()
        && missed.computeIfAbsent(field.owner(), Initializers::missedIn).contains(field.name());
  }

  private static Set<String> missedIn(Class<?> type) {
    ClassNode code = read(type);
    Set<String> fields = fieldsSetBy("<init>", code, new HashSet<>());
    fields.removeAll(fieldsSetBy("readObject", code, new HashSet<>()));
    fields.removeAll(fieldsSetBy("readObjectNoData", code, new HashSet<>()));
    return fields;
  }

  /** The fields that methods of this name set to other than zero, or have their class set. */
  private static Set<String> fieldsSetBy(String name, ClassNode code, Set<String> visited) {
    var fields = new HashSet<String>();
    if (!visited.add(name)) {
      return fields;
    }
    for (MethodNode method : code.methods.stream().filter(m -> m.name.equals(name)).toList()) {
      for (AbstractInsnNode step : method.instructions) {
        if (step instanceof FieldInsnNode field
            && field.getOpcode() == Opcodes.PUTFIELD
            && field.owner.equals(code.name)
            && !ZEROS.contains(field.getPrevious().getOpcode())) {
          fields.add(field.name);
        } else if (step instanceof MethodInsnNode call && call.owner.equals(code.name)) {
          fields.addAll(fieldsSetBy(call.name, code, visited));
        }
      }
    }
    return fields;
  }

  private static ClassNode read(Class<?> type) {
    String name = "/" + type.getName().replace('.', '/') + ".class";
    try (InputStream file = requireNonNull(type.getResourceAsStream(name), name)) {
      byte[] bytes = file.readAllBytes();
      // ASM refuses a Java release that is newer than itself, though these instructions are the
      // same.
      ByteBuffer.wrap(bytes).putShort(MAJOR_VERSION_AT, (short) Opcodes.V17);
      var code = new ClassNode();
      new ClassReader(bytes).accept(code, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
      return code;
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
