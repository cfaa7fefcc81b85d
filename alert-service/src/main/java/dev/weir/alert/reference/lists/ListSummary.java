package dev.weir.alert.reference.lists;

/** A list's size. Entries count whether or not they are valid now. */
public record ListSummary(String name, long entries, long imported) {
    static ListSummary of(Listed entry, int times) {
        return new ListSummary(entry.list(), times, entry.imported() ? times : 0);
    }

    ListSummary plus(ListSummary other) {
        return new ListSummary(name, entries + other.entries, imported + other.imported);
    }
}
