package dev.weir.alert.console.audit;

import dev.weir.alert.admin.audit.AuditArea;
import dev.weir.alert.admin.audit.AuditFilter;
import dev.weir.alert.console.web.Links;
import dev.weir.alert.request.Choices;
import dev.weir.model.input.InvalidInputException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which lines the audit log's page shows, as the parameters of its address. */
public record AuditView(Map<String, String> terms) {
    private static final List<String> NAMES = List.of("area", "actor", "q", "from", "to", Links.MERCHANT);

    static AuditView of(Function<String, @Nullable String> parameters) {
        Map<String, String> terms = new LinkedHashMap<>();
        for (String name : NAMES) {
            String value = parameters.apply(name);
            if (value != null) {
                terms.put(name, value);
            }
        }
        return new AuditView(terms);
    }

    public List<String> areas() {
        return Stream.of(AuditArea.values()).map(AuditArea::jsonName).toList();
    }

    /** Empty if it is not set. */
    public String term(String name) {
        return terms.getOrDefault(name, "");
    }

    public String with(String name, String value) {
        return of(other -> other.equals(name) ? value : terms.get(other)).href();
    }

    public String without(String name) {
        return of(other -> other.equals(name) ? null : terms.get(other)).href();
    }

    String href() {
        String href = Links.AUDIT;
        for (Map.Entry<String, String> term : terms.entrySet()) {
            href = Links.with(href, term.getKey(), term.getValue());
        }
        return href;
    }

    /** Both days count whole. */
    AuditFilter filter() {
        String area = terms.get("area");
        Instant from = startOfDay("from", 0);
        Instant until = startOfDay("to", 1);
        if (from != null && until != null && !from.isBefore(until)) {
            throw new InvalidInputException("to", "must not be before the first day");
        }
        return new AuditFilter(
                area == null ? null : Choices.named("area", area, AuditArea.class),
                terms.get("actor"),
                null,
                terms.get(Links.MERCHANT),
                terms.get("q"),
                from,
                until);
    }

    private @Nullable Instant startOfDay(String name, int daysLater) {
        String day = terms.get(name);
        if (day == null) {
            return null;
        }
        try {
            // A longer one has a year past 9999.
            if (day.length() == "2027-01-04".length()) {
                return LocalDate.parse(day)
                        .plusDays(daysLater)
                        .atStartOfDay(ZoneOffset.UTC)
                        .toInstant();
            }
        } catch (DateTimeParseException e) {
            throw notADay(name);
        }
        throw notADay(name);
    }

    private static InvalidInputException notADay(String name) {
        return new InvalidInputException(name, "must be a day such as 2027-01-04");
    }
}
