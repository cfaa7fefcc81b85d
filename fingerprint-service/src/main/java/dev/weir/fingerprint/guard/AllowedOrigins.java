package dev.weir.fingerprint.guard;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The origins whose pages may post fingerprints. */
final class AllowedOrigins {
    private static final int MAX_ORIGIN_LENGTH = 300;
    private static final Pattern ENTRY = Pattern.compile(
            "(?<scheme>[a-z][a-z0-9+.-]*)://(?<below>\\*\\.)?(?<host>[a-z0-9_.-]+|\\[[0-9a-f:]+])(?::(?<port>\\d+|\\*))?/?");

    private final List<Pattern> patterns;

    AllowedOrigins(List<String> entries) {
        this.patterns = entries.stream().map(AllowedOrigins::compile).toList();
    }

    boolean allows(String origin) {
        return origin.length() <= MAX_ORIGIN_LENGTH
                && patterns.stream().anyMatch(pattern -> pattern.matcher(origin).matches());
    }

    private static Pattern compile(String entry) {
        Matcher parts = ENTRY.matcher(entry.strip().toLowerCase(Locale.ROOT));
        if (!parts.matches()) {
            throw new IllegalArgumentException("weir.fingerprints.allowed-origins: '" + entry
                    + "' is no origin; write https://shop.example.com, https://*.example.com or http://localhost:*,"
                    + " with no path and with an international name in punycode");
        }
        String scheme = parts.group("scheme");
        return Pattern.compile(Pattern.quote(scheme + "://")
                + (parts.group("below") == null ? "" : "[a-z0-9_.-]+\\.")
                + Pattern.quote(parts.group("host"))
                + (parts.group("port") == null ? "" : port(scheme, parts.group("port"))));
    }

    /** A browser leaves its scheme's own port out. */
    private static String port(String scheme, String port) {
        if (port.equals("*")) {
            return "(?::\\d+)?";
        }
        boolean usual = (scheme.equals("https") && port.equals("443")) || (scheme.equals("http") && port.equals("80"));
        return usual ? "" : ":" + port;
    }
}
