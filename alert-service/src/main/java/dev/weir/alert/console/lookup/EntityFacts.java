package dev.weir.alert.console.lookup;

import dev.weir.alert.console.web.Fact;
import dev.weir.alert.console.web.Formats;
import dev.weir.alert.console.web.Links;
import dev.weir.alert.startup.Installation;
import dev.weir.model.event.Event;
import dev.weir.model.event.Field;
import dev.weir.model.event.UserIds;
import jakarta.inject.Named;
import jakarta.inject.Singleton;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Links an event's values to their pages. Where user ids are each merchant's own, a user's link says whose user it is. */
@Named("entityFacts")
@Singleton
public final class EntityFacts {
    private final UserIds userIds;

    EntityFacts(Installation installation) {
        this.userIds = installation.userIds();
    }

    /** The entity that best says whose event it is. */
    public @Nullable Fact who(Event event) {
        return Stream.of(Field.USER_ID, Field.EMAIL, Field.DEVICE_ID, Field.CARD_ID, Field.IP)
                .flatMap(field -> Stream.ofNullable(field.of(event)).map(value -> of(field, value, event.merchantId())))
                .findFirst()
                .orElse(null);
    }

    Fact of(Field field, String value, @Nullable String merchantId) {
        return merchantId != null && hasNamesakes(field)
                ? new Fact(
                        Formats.label(field) + " at " + merchantId,
                        value,
                        Links.with(Links.entity(field, value), Links.MERCHANT, merchantId))
                : Fact.of(field, value);
    }

    boolean hasNamesakes(Field field) {
        return userIds.needsMerchant(field);
    }
}
