package dev.weir.alert.console.session;

import dev.weir.alert.console.web.Links;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a browser's own headers say about where a request began, and where it may be sent next. */
final class Origins {
    private static final Pattern PLAIN_LOOPBACK =
            Pattern.compile("http://(localhost|127\\.0\\.0\\.1|\\[::1])(:[0-9]+)?");
    private static final Pattern OWN_PAGE = Pattern.compile(Links.HOME + "(/[a-z/-]*)?(\\?[\\w%&=+*.-]*)?");

    private Origins() {}

    /** A request with neither header is not a browser's, so nobody else can have caused it. */
    static boolean isForeign(@Nullable String fetchSite, @Nullable String origin, @Nullable String host) {
        if (fetchSite != null) {
            return !fetchSite.equals("same-origin") && !fetchSite.equals("none");
        }
        return origin != null && !origin.equals("https://" + host) && !origin.equals("http://" + host);
    }

    static boolean isPlainLoopback(@Nullable String origin) {
        return origin != null && PLAIN_LOOPBACK.matcher(origin).matches();
    }

    /** There a browser would drop the secure cookie. */
    static boolean isPlainRemote(@Nullable String origin) {
        return origin != null && origin.startsWith("http://") && !isPlainLoopback(origin);
    }

    /** The wanted page if it is the console's, and else the overview. */
    static String ownPage(@Nullable String wanted) {
        return wanted != null && OWN_PAGE.matcher(wanted).matches() ? wanted : Links.HOME;
    }
}
