package dev.weir.alert.review.alerts;

import dev.weir.alert.review.AlertStatus;
import dev.weir.model.decision.Verdict;
import dev.weir.model.event.Field;
import dev.weir.model.event.NormalForms;
import dev.weir.model.input.Fields;
import dev.weir.model.input.InvalidInputException;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The alerts that have all these facets, and whose event's time is in [from, until). */
public record AlertFilter(
        Set<Facet> facets, @Nullable Instant from, @Nullable Instant until) {
    public static final List<String> NAMES = Stream.concat(
                    Stream.of("status", "rule", "verdict", "type", "assignee", "unassigned", "from", "until"),
                    Arrays.stream(Field.values()).map(Field::jsonName))
            .toList();

    /** Reads the values of {@link #NAMES}, empty where one is not given, and brings them into normal form. */
    public static AlertFilter read(Function<String, Optional<String>> given, NormalForms forms) {
        Set<Facet> facets = new HashSet<>();
        given.apply("status").map(AlertStatus::named).map(Facet::of).ifPresent(facets::add);
        given.apply("verdict").map(AlertFilter::verdict).map(Facet::of).ifPresent(facets::add);
        given.apply("type").map(NormalForms::type).map(Facet::type).ifPresent(facets::add);
        given.apply("rule").map(Facet::rule).ifPresent(facets::add);
        given.apply("assignee").map(Facet::assignee).ifPresent(facets::add);
        given.apply("unassigned").map(AlertFilter::unassigned).ifPresent(facets::add);
        for (Field field : Field.values()) {
            given.apply(field.jsonName()).ifPresent(raw -> facets.add(Facet.of(field, forms.of(field, raw))));
        }
        return new AlertFilter(
                facets,
                given.apply("from").map(text -> Fields.time("from", text)).orElse(null),
                given.apply("until").map(text -> Fields.time("until", text)).orElse(null));
    }

    AlertFilter and(Facet facet) {
        Set<Facet> more = new HashSet<>(facets);
        more.add(facet);
        return new AlertFilter(more, from, until);
    }

    private static Verdict verdict(String name) {
        return Verdict.named(name)
                .orElseThrow(() -> new InvalidInputException("verdict", "must be allow, review or block"));
    }

    private static Facet unassigned(String flag) {
        if (!flag.equals("true")) {
            throw new InvalidInputException("unassigned", "must be true, or left out");
        }
        return Facet.assignee(null);
    }
}
