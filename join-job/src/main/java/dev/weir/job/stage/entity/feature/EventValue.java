package dev.weir.job.stage.entity.feature;

import dev.weir.job.stage.entity.history.Row;
import dev.weir.model.event.Event;
import dev.weir.model.event.Field;
import dev.weir.model.event.UserIds;
import dev.weir.model.feature.FeatureDefinition;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * What distinct and listed read of an event, as text.
 *
 * @param field null for an attribute, for geo.country, and for a name that only a foreign writer can have logged
 */
public record EventValue(String path, @Nullable Field field) {
    public static EventValue named(String path) {
        return new EventValue(path, Field.named(path).orElse(null));
    }

    /** Null if the event lacks it. A number is a plain decimal. */
    public @Nullable String in(Event event) {
        if (field != null) {
            return field.of(event);
        }
        if (path.startsWith(FeatureDefinition.ATTRIBUTE_PREFIX)) {
            Object value = event.attributes().get(path.substring(FeatureDefinition.ATTRIBUTE_PREFIX.length()));
            return value instanceof BigDecimal number
                    ? number.toPlainString()
                    : value == null ? null : value.toString();
        }
        return path.equals(FeatureDefinition.GEO_COUNTRY) && event.geo() != null
                ? event.geo().country()
                : null;
    }

    /** Aliases give the same text. */
    @Nullable
    String identityIn(Row row, UserIds userIds) {
        String value = in(row.event());
        return value == null || field == null ? value : userIds.identity(field, value, row.merchantId());
    }
}
