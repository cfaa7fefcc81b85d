package dev.weir.fingerprint.score;

import org.jspecify.annotations.Nullable;

/**
 * What a device says of itself, as far as the score reads it.
 *
 * @param nativeApp whether a mobile app reports, and not a page
 * @param driven whether the page saw a sign of a browser driver
 */
public record Signals(
        boolean nativeApp,
        @Nullable String userAgent,
        @Nullable String platform,
        @Nullable String renderer,
        @Nullable String timeZone,
        boolean driven,
        boolean emulator,
        boolean rooted,
        boolean hooked) {
    public static final Signals NONE = new Signals(false, null, null, null, null, false, false, false, false);
}
