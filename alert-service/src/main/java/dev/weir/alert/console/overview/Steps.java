package dev.weir.alert.console.overview;

import java.util.stream.IntStream;

/** A period cut into so few steps that a chart's bars stay apart. */
record Steps(int minutes, int stepMinutes) {
    private static final int MAX_BARS = 60;

    static Steps over(int minutes) {
        return new Steps(
                minutes,
                IntStream.of(1, 2, 5, 10, 15)
                        .filter(step -> minutes <= step * MAX_BARS)
                        .findFirst()
                        .orElse(30));
    }

    /** The last step may be shorter. */
    int minutesOf(int step) {
        return Math.min(stepMinutes, minutes - step * stepMinutes);
    }
}
