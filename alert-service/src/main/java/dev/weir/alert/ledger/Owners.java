package dev.weir.alert.ledger;

import static java.util.Objects.requireNonNullElse;

import dev.weir.model.merchant.MerchantScope;
import java.util.Set;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;

/**
 * Picks rows by their column "merchant", which is empty in the installation's own.
 *
 * @param columns null for all rows
 */
public record Owners(@Nullable Set<String> columns) {
    public static final Owners ALL = new Owners(null);
    public static final Owners NONE = new Owners(Set.of());

    public static Owners in(MerchantScope scope) {
        return scope.limited() ? new Owners(scope.merchants()) : ALL;
    }

    /** That merchant's rows, or the installation's if there is none. */
    public static Owners exactly(@Nullable String merchantId) {
        return new Owners(Set.of(column(merchantId)));
    }

    public static String column(@Nullable String merchantId) {
        return requireNonNullElse(merchantId, "");
    }

    public boolean include(@Nullable String merchantId) {
        return columns == null || columns.contains(column(merchantId));
    }

    /** For a statement with named parameters, which must then go through {@link #bind}. */
    public String condition() {
        if (columns == null || columns.isEmpty()) {
            return columns == null ? "1 = 1" : "1 = 0";
        }
        // SQLite uses an index of the merchants' rows only if the statement repeats its condition.
        return "merchant IN (<owners>)" + (include(null) ? "" : " AND merchant <> ''");
    }

    public Query bind(Query query) {
        return columns == null || columns.isEmpty()
                ? query
                : query.bindList(
                        "owners", columns.stream().map(TextColumns::withoutNul).toList());
    }
}
