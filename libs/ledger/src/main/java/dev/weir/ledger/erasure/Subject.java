package dev.weir.ledger.erasure;

import dev.weir.ledger.index.Terms;
import dev.weir.model.event.Field;
import dev.weir.model.merchant.MerchantScope;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A person, as far as one value of an entity tells who that is.
 *
 * @param identity as {@link Field#identity} gives it, so a mailbox stands for all its aliases
 */
public record Subject(Field field, String identity, Where where) {

    /**
     * At which merchants the value means this person.
     *
     * @param merchantless whether it does so only without a merchant, as a user id may where those are per merchant
     */
    public record Where(MerchantScope scope, boolean merchantless) {
        public static Where in(MerchantScope scope) {
            return new Where(scope, false);
        }

        /** At just this merchant, or just at none. */
        public static Where at(@Nullable String merchantId) {
            return new Where(MerchantScope.ofNullable(merchantId), merchantId == null);
        }

        public boolean covers(@Nullable String merchantId) {
            return merchantless ? merchantId == null : scope.covers(merchantId);
        }
    }

    /** A merchant, a BIN, a country and a mail domain each stand for many people. */
    public static boolean canBe(Field field) {
        return field.isEntity() && !field.equals(Field.MERCHANT_ID);
    }

    /** The terms under which the index has an event's aliases, beside those of its values as they were sent. */
    public static void addAliasTerms(Map<Field, String> fields, Set<Long> terms) {
        fields.forEach((field, value) -> {
            String identity = field.identity(value);
            if (!identity.equals(value)) {
                terms.add(aliasTerm(field, identity));
            }
        });
    }

    /** Whether an event with these fields is theirs. */
    public boolean matches(Map<Field, String> fields) {
        String value = fields.get(field);
        return value != null && field.identity(value).equals(identity) && where.covers(fields.get(Field.MERCHANT_ID));
    }

    /** Each of their events has one of these. */
    public List<Long> terms() {
        return List.of(Terms.of(field, identity), aliasTerm(field, identity));
    }

    private static long aliasTerm(Field field, String identity) {
        return Terms.of("alias of " + field.jsonName(), identity);
    }
}
