package dev.weir.alert.console.web;

import org.jspecify.annotations.Nullable;

/** Links to the first and the next page of a list, where there are such pages. */
public record Pager(@Nullable String first, @Nullable String next) {
    public static Pager of(String href, @Nullable String after, @Nullable String next) {
        return new Pager(after == null ? null : href, next == null ? null : Links.with(href, "after", next));
    }
}
