package io.sgs.app;

/**
 * Marks an object that is stored on its own, together with the plain objects it reaches. It must
 * also be {@code Serializable}, and may reach other managed objects only through a {@link
 * ManagedReference}. Changes are found and saved at commit.
 */
public interface ManagedObject {}
