package dev.weir.alert.reference.lists;

/** A list's size. Entries count whether or not they are valid now. */
public record ListSummary(String name, long entries, long imported) {}
