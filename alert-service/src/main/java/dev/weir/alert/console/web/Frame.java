package dev.weir.alert.console.web;

import dev.weir.kit.auth.Caller;
import dev.weir.kit.auth.Role;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What surrounds every page, and what a template asks to leave out the controls that its user may not use.
 *
 * @param section the navigation's current item
 * @param caller null before the sign-in
 * @param merchantId the merchant that was chosen for this page, if one was
 * @param notes what the last action did
 */
public record Frame(
        String section, @Nullable Caller caller, @Nullable String merchantId, String csrfToken, List<Note> notes) {
    public static final Frame STRANGER = new Frame("", null, null, "", List.of());

    private static final String STARTED = Long.toHexString(System.currentTimeMillis());

    /** Empty before the sign-in. */
    public String user() {
        return caller == null ? "" : caller.name();
    }

    public boolean reviewer() {
        return may(Role.REVIEWER);
    }

    public boolean analyst() {
        return may(Role.ANALYST);
    }

    public boolean admin() {
        return may(Role.ADMIN);
    }

    /** Whether the user is limited to some merchants. */
    public boolean scoped() {
        return caller != null && caller.scope().limited();
    }

    /** Those merchants. */
    public List<String> merchants() {
        return caller == null ? List.of() : List.copyOf(caller.scope().merchants());
    }

    /** The address with the chosen merchant, unless it names one itself. */
    public String keeping(String href) {
        return href.contains(Links.MERCHANT + "=") ? href : Links.with(href, Links.MERCHANT, merchantId);
    }

    /** Browsers cache static files for a day, so an upgrade must change their addresses. */
    public String assetVersion() {
        return STARTED;
    }

    private boolean may(Role role) {
        return caller != null && caller.may(role);
    }
}
