package io.sgs.engine.world;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import io.sgs.app.AppListener;
import io.sgs.app.ChannelListener;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.Job;
import io.sgs.app.ManagedObject;
import io.sgs.app.Task;
import io.sgs.app.UpgradePlan;
import io.sgs.app.Upgrades;
import io.sgs.engine.serial.Renames;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The renames and migrations that a game has declared. Each is checked as it is declared. */
public final class DeclaredPlan implements UpgradePlan {
  /** The types whose instances are stored on their own, and not within another object. */
  private static final List<Class<?>> STORED_ALONE =
      List.of(
          ManagedObject.class,
          Task.class,
          Job.class,
          AppListener.class,
          ClientSessionListener.class,
          ChannelListener.class);

  private final ClassLoader loader;
  private final Map<String, String> classes = new HashMap<>();
  private final Map<String, Map<String, String>> fields = new HashMap<>();
  private final NavigableMap<Integer, MigrationStep> steps = new TreeMap<>();

  private DeclaredPlan(ClassLoader loader) {
    this.loader = loader;
  }

  /**
   * Asks a game for its plan.
   *
   * @throws IllegalArgumentException if the plan is invalid
   */
  public static DeclaredPlan of(Upgrades upgrades, ClassLoader loader) {
    var plan = new DeclaredPlan(loader);
    upgrades.declare(plan);
    for (int number : plan.steps.keySet()) {
      checkArgument(
          number == plan.lastNumber() || plan.steps.containsKey(number + 1),
          "Migration %s is missing between %s and %s",
          number + 1,
          number,
          plan.lastNumber());
    }
    return plan;
  }

  public Renames renames() {
    return new Renames(classes, fields);
  }

  int lastNumber() {
    return steps.isEmpty() ? 0 : steps.lastKey();
  }

  @Nullable MigrationStep step(int number) {
    return steps.get(number);
  }

  @Override
  public void renameClass(String formerName, Class<?> type) {
    checkArgument(
        !formerName.isEmpty() && formerName.chars().allMatch(DeclaredPlan::mayBeInAClassName),
        "'%s' is no class name; write it like com.example.Outer$Inner",
        formerName);
    checkArgument(
        !type.isArray() && !type.isPrimitive(), "%s cannot be a new name", type.getTypeName());
    checkArgument(
        loader.getResource(formerName.replace('.', '/') + ".class") == null,
        "%s is declared renamed, but is still on the class path",
        formerName);
    checkArgument(
        classes.putIfAbsent(formerName, type.getName()) == null, "%s is renamed twice", formerName);
  }

  @Override
  public void renameField(Class<?> owner, String formerName, String name) {
    checkArgument(
        Renames.isStored(owner, name), "%s declares no stored field %s", owner.getName(), name);
    checkArgument(
        !Renames.isStored(owner, requireNonNull(formerName, "formerName")),
        "%s.%s is declared renamed, but still exists",
        owner.getName(),
        formerName);
    checkArgument(
        fields
                .computeIfAbsent(owner.getName(), none -> new HashMap<>())
                .putIfAbsent(formerName, name)
            == null,
        "%s.%s is renamed twice",
        owner.getName(),
        formerName);
  }

  @Override
  public void migrate(int number, Migration migration) {
    requireNonNull(migration, "migration");
    add(
        number,
        (txn, cursor, context) -> {
          context.progress().advance(1);
          return migration.slice(cursor);
        });
  }

  @Override
  public <T> void migrateEach(int number, Class<T> type, Consumer<? super T> change) {
    checkArgument(
        type == Object.class || STORED_ALONE.stream().anyMatch(root -> root.isAssignableFrom(type)),
        "%s is no managed object, task, job or listener; migrate the class that holds it",
        type.getName());
    add(number, new EachObjectMigration<>(type, requireNonNull(change, "change")));
  }

  private void add(int number, MigrationStep step) {
    checkArgument(number > 0, "Migrations are numbered from 1, and one is %s", number);
    checkArgument(steps.putIfAbsent(number, step) == null, "Two migrations are number %s", number);
  }

  private static boolean mayBeInAClassName(int c) {
    return c == '.' || Character.isJavaIdentifierPart((char) c) || Character.isSurrogate((char) c);
  }
}
