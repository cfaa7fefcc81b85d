package dev.weir.alert.console.web;

import java.util.List;

/** A length of time that a form offers for a list entry. */
public record Span(String value, String label) {
    static final Span EVER = new Span("ever", "for ever");

    static final List<Span> CHOICES = List.of(
            new Span("1h", "for 1 hour"),
            new Span("24h", "for 24 hours"),
            new Span("7d", "for 7 days"),
            new Span("30d", "for 30 days"),
            new Span("90d", "for 90 days"),
            new Span("365d", "for 1 year"),
            EVER);
}
