package dev.weir.fingerprint.score;

import org.jspecify.annotations.Nullable;

/** Who made the request that carried a report. */
public sealed interface Reporter {
    /** The device itself, so the request's address and header are evidence. */
    record Device(String ip, @Nullable String userAgentHeader) implements Reporter {}

    /** A trusted server that passes a report on, perhaps late. Its own request says nothing of the device. */
    record Relay() implements Reporter {}
}
