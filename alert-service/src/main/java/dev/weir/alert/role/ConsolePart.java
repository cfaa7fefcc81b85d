package dev.weir.alert.role;

/** A bean that begins its work when it is made, and that no waiting payment needs. See {@link RoleStart}. */
public interface ConsolePart {}
