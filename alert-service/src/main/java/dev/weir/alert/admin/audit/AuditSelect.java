package dev.weir.alert.admin.audit;

import dev.weir.alert.ledger.TextColumns;
import dev.weir.model.merchant.MerchantScope;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;

/** Builds a query over the audit log, in which the tables are called line and details. */
final class AuditSelect {
    private final StringBuilder conditions = new StringBuilder();
    private final List<String> values = new ArrayList<>();

    /** The condition has one parameter, and is left out if that is null. */
    AuditSelect where(String condition, @Nullable String value) {
        return value == null ? this : whereAny(Map.of(condition, value));
    }

    AuditSelect whereAny(Map<String, String> alternatives) {
        StringJoiner any = new StringJoiner(" OR ", " AND (", ")");
        alternatives.forEach((condition, value) -> {
            any.add(condition);
            values.add(value);
        });
        conditions.append(any);
        return this;
    }

    /** A line that also concerns somebody else, such as that of a key for two merchants, lies outside. */
    AuditSelect within(MerchantScope scope) {
        if (!scope.limited()) {
            return this;
        }
        if (scope.merchants().isEmpty()) {
            conditions.append(" AND false");
            return this;
        }
        String merchants =
                String.join(", ", Collections.nCopies(scope.merchants().size(), "?"));
        conditions.append(" AND line.id IN (SELECT id FROM audit_merchants WHERE merchant_id IN (" + merchants + "))"
                + " AND NOT EXISTS (SELECT 1 FROM audit_merchants other"
                + " WHERE other.id = line.id AND other.merchant_id NOT IN (" + merchants + "))");
        values.addAll(scope.merchants());
        values.addAll(scope.merchants());
        return this;
    }

    Query query(Handle sql, String columns, String ending) {
        return sql.select(
                "SELECT " + columns + " FROM audit_lines line LEFT JOIN audit_details details ON details.id = line.id"
                        + " WHERE true" + conditions + ending,
                values.stream().map(TextColumns::withoutNul).toArray());
    }
}
