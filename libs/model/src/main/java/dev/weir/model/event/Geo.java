package dev.weir.model.event;

import org.jspecify.annotations.Nullable;

/** What the address databases said of an IP at ingest. It is logged, so that a replay needs no database. */
public record Geo(
        @Nullable String country,
        @Nullable Long asn,
        @Nullable Boolean anonymous) {}
