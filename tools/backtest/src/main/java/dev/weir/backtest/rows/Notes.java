package dev.weir.backtest.rows;

import dev.weir.backtest.progress.ProgressBar;
import java.io.PrintWriter;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** What a user should know besides the result. It is printed as it arises, and warnings are kept for the report. */
public final class Notes {
    private static final Pattern CONTROL_CHARACTERS = Pattern.compile("[\\p{Cc}&&[^\\n]]");

    private final PrintWriter err;
    private final Set<String> warnings = new LinkedHashSet<>();
    private ProgressBar progress;

    public Notes(PrintWriter err) {
        this.err = err;
        this.progress = new ProgressBar(err, "", 0);
    }

    /** A file's text must not steer the terminal. */
    public static String printable(String text) {
        return CONTROL_CHARACTERS.matcher(text).replaceAll("?");
    }

    public void say(String text) {
        progress.note(printable(text));
    }

    /** A bar that later notes do not garble. */
    public ProgressBar progress(String label, long total) {
        progress = new ProgressBar(err, label, total);
        return progress;
    }

    public void warnOnce(String text) {
        if (warnings.add(text)) {
            say("Warning: " + text);
        }
    }

    public List<String> warnings() {
        return List.copyOf(warnings);
    }
}
