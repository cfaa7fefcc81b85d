package dev.weir.model.event;

/** A field that the caller sent, and that the decision treats as absent. */
public record Ignored(Field field, String cause) {}
