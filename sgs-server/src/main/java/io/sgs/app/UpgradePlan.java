package io.sgs.app;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A game's renames and migrations. Every method throws {@link IllegalArgumentException} for a
 * declaration that cannot be right.
 *
 * <p>Migrations are numbered from 1 with no gaps. A boot runs those that the world has not had, in
 * order, before any service, callback, task or job; a new world runs none. The earliest may be
 * deleted once every world has had them. The last must stay, since a game whose last number is
 * below its world's is refused.
 */
public interface UpgradePlan {
  /** A migration that divides up its own work. */
  interface Migration {
    /**
     * Does one slice, in a transaction with no time limit. The result is stored with the slice's
     * changes, so that each slice takes effect exactly once, even across a crash.
     *
     * @param cursor what the slice before returned, or null for the first
     * @return where to go on from, or null when the migration is complete
     */
    @Nullable String slice(@Nullable String cursor) throws Exception;
  }

  /**
   * Loads what was stored as another class as {@code type}. Nested classes follow it.
   *
   * @param formerName as {@link Class#getName} gave it; no class may have this name now
   */
  void renameClass(String formerName, Class<?> type);

  /**
   * Loads what was stored in one field into another.
   *
   * @param owner the class that declares the field, under its present name
   * @param formerName no stored field of that class may have this name now
   */
  void renameField(Class<?> owner, String formerName, String name);

  /** Declares a migration, whose slices run until one returns null. */
  void migrate(int number, Migration migration);

  /**
   * Passes {@code change} every stored object of a type, exactly once, and saves each in its
   * class's present shape. Objects that the migration itself creates are left out.
   *
   * @param type a managed object, task, job or listener type; or {@code Object} for all of these
   */
  <T> void migrateEach(int number, Class<T> type, Consumer<? super T> change);
}
