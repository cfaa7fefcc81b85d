package dev.weir.backtest.rows;

import static dev.weir.model.input.Fields.required;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.model.event.Event;
import dev.weir.model.event.EventReader;
import dev.weir.model.event.NormalForms;
import dev.weir.model.fingerprint.Fingerprint;
import dev.weir.model.input.Fields;
import dev.weir.model.list.ListEntryReader;
import dev.weir.model.log.Input;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes the log's records from rows, with the readers that the services use. */
final class RowInputs {
    private static final String ACTOR = "file";
    private static final Pattern BETWEEN_FLAGS = Pattern.compile("[\\s,;|\\[\\]{}\"']+");

    private final EventReader events;
    private final ListEntryReader entries;
    private final Notes notes;

    RowInputs(NormalForms forms, Notes notes) {
        this.events = new EventReader(forms);
        this.entries = new ListEntryReader(forms);
        this.notes = notes;
    }

    static Set<String> fieldsOf(String type) {
        return switch (type) {
            case "fingerprint" -> RowFields.OF_FINGERPRINTS;
            case "profile" -> RowFields.OF_PROFILES;
            case "list" -> ListEntryReader.FIELDS;
            default -> EventReader.FIELDS;
        };
    }

    Input read(String type, JsonNode body, @Nullable JsonNode list) {
        return switch (type) {
            case "fingerprint" -> fingerprint(Fields.of(body, RowFields.OF_FINGERPRINTS));
            case "profile" -> profile(Fields.of(body, RowFields.OF_PROFILES));
            case "list" ->
                new Input.ListEntryWritten(
                        ListEntryReader.listName(required("list", list).asText()), entries.read(body), false, ACTOR);
            default -> Input.EventPosted.of(events.read(body, Event.TRANSACTION));
        };
    }

    private static Input profile(Fields fields) {
        return new Input.ProfileWritten(
                required("userId", fields.identifier("userId")),
                fields.flat("profile"),
                fields.identifier("merchantId"));
    }

    private Input fingerprint(Fields fields) {
        String deviceId = required("deviceId", fields.identifier("deviceId"));
        Integer riskScore = fields.integer("riskScore", 0, Fingerprint.MAX_RISK_SCORE);
        if (riskScore == null) {
            notes.warnOnce("Some fingerprints have no riskScore. They count as 0.");
        }
        Fingerprint fingerprint = new Fingerprint(
                riskScore == null ? 0 : riskScore,
                flags(fields.node("flags")),
                fields.identifier("version"),
                fields.identifier("visitorId"),
                null);
        return new Input.FingerprintPosted(deviceId, fingerprint, null, null);
    }

    /** A JSON array, or the names in one cell. */
    private static List<String> flags(@Nullable JsonNode given) {
        String names = given == null ? "" : given.isArray() ? given.toString() : given.asText();
        return BETWEEN_FLAGS
                .splitAsStream(names)
                .filter(flag -> !flag.isEmpty())
                .map(flag -> Fields.identifier("flags", flag))
                .toList();
    }
}
