package dev.weir.cli.client;

import java.util.Locale;

/** The three HTTP services. */
public enum Service {
    INGEST,
    FINGERPRINT,
    ALERT;

    /** As under "urls" in connection.json. */
    public String shortName() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The name of its module and of its process. */
    public String processName() {
        return shortName() + "-service";
    }
}
