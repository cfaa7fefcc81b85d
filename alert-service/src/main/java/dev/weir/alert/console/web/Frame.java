package dev.weir.alert.console.web;

import java.util.List;

/**
 * What surrounds every page.
 *
 * @param section the navigation's current item
 * @param notes what the last action did
 */
public record Frame(String section, String user, boolean admin, String csrfToken, List<Note> notes) {
    public static final Frame STRANGER = new Frame("", "", false, "", List.of());

    private static final String STARTED = Long.toHexString(System.currentTimeMillis());

    /** Browsers cache static files for a day, so an upgrade must change their addresses. */
    public String assetVersion() {
        return STARTED;
    }
}
