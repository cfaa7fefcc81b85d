package dev.weir.alert.admin.audit;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** What a change was made to. */
public enum AuditArea {
    POLICY,
    LISTS,
    WEBHOOKS,
    KEYS,
    ALERTS,
    SETTINGS,
    SUBJECTS;

    @JsonValue
    public String jsonName() {
        return name().toLowerCase(Locale.ROOT);
    }
}
