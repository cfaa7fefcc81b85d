package dev.weir.backtest.report;

import java.util.List;
import java.util.function.LongFunction;

/** An SVG chart with a scale from zero on its left. Across it, places run from 0 to 1. */
final class Plot {
    private static final double HEIGHT = 260;
    private static final double LEFT = 58;
    private static final double RIGHT_MARGIN = 30;
    private static final double TOP = 18;
    private static final double BOTTOM = HEIGHT - 28;
    private static final int MAX_STEPS = 5;

    private final Markup svg = new Markup();
    private final double width;
    private final long ceiling;

    Plot(double width, long highest, LongFunction<String> format) {
        this.width = width;
        long step = step(highest);
        this.ceiling = Math.max(1, (highest + step - 1) / step) * step;
        for (long value = 0; value <= ceiling; value += step) {
            double y = y((double) value);
            svg.add("<line class=\"grid\" x1=\"{}\" x2=\"{}\" y1=\"{}\" y2=\"{}\"/>", LEFT, x(1), y, y)
                    .add("<text x=\"{}\" y=\"{}\" text-anchor=\"end\">{}</text>", LEFT - 8, y + 4, format.apply(value));
        }
    }

    static Markup legend(String... names) {
        Markup legend = Markup.of("<p class=\"legend\">");
        for (String name : names) {
            legend.add("<span><i class=\"{}\"></i>{}</span>", name, name);
        }
        return legend.add("</p>");
    }

    void label(double place, String text) {
        svg.add("<text x=\"{}\" y=\"{}\" text-anchor=\"middle\">{}</text>", x(place), BOTTOM + 18, text);
    }

    void bar(String series, double from, double to, double low, double high, String tip) {
        if (high > low) {
            svg.add(
                    "<rect class=\"{}\" x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\"><title>{}</title></rect>",
                    series,
                    x(from),
                    y(high),
                    x(to) - x(from),
                    y(low) - y(high),
                    tip);
        }
    }

    record Point(double place, double value, String tip) {}

    /** Each point's value holds back to the point before it, as a measure "at or above a threshold" does. */
    void steps(String series, List<Point> points) {
        Markup path = new Markup();
        for (int i = 0; i < points.size(); i++) {
            Point point = points.get(i);
            if (i == 0) {
                path.add("M{} {}", x(point.place()), y(point.value()));
            } else {
                path.add("V{}H{}", y(point.value()), x(point.place()));
            }
        }
        svg.add("<path class=\"{}\" d=\"{}\"/>", series, path);
        for (Point point : points) {
            svg.add(
                    "<circle class=\"{}\" cx=\"{}\" cy=\"{}\" r=\"3.5\"><title>{}</title></circle>",
                    series,
                    x(point.place()),
                    y(point.value()),
                    point.tip());
        }
    }

    void marker(double place, String text) {
        svg.add("<line class=\"marker\" x1=\"{}\" x2=\"{}\" y1=\"{}\" y2=\"{}\"/>", x(place), x(place), TOP, BOTTOM)
                .add("<text x=\"{}\" y=\"{}\" text-anchor=\"middle\">{}</text>", x(place), TOP - 6, text);
    }

    Markup markup(String description) {
        return Markup.of(
                "<div class=\"scroll\"><svg viewBox=\"0 0 {} {}\" style=\"min-width:{}px\" role=\"img\""
                        + " aria-label=\"{}\">{}</svg></div>",
                width,
                HEIGHT,
                width * 0.65,
                description,
                svg);
    }

    /** The least of 1, 2, 5, 10, 20 and so on that covers the span in a few steps. */
    static long step(long span) {
        for (long power = 1; ; power *= 10) {
            for (long step : new long[] {power, 2 * power, 5 * power}) {
                if (step * MAX_STEPS >= span) {
                    return step;
                }
            }
        }
    }

    private double x(double place) {
        return LEFT + place * (width - LEFT - RIGHT_MARGIN);
    }

    private double y(double value) {
        return BOTTOM - value / (double) ceiling * (BOTTOM - TOP);
    }
}
