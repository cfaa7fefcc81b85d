package dev.weir.alert.admin.audit;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.Multimap;
import dev.weir.ledger.erasure.Subject;
import dev.weir.model.event.Field;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jdbi.v3.core.Handle;

/** Finds the lines whose details tell of a person, and leaves out those of namesakes at other merchants. */
public record LinesAboutPerson(Handle sql) {
    /** Each of the person's values comes with its spellings. */
    public Set<String> ids(Map<Subject, Set<String>> own) {
        Map<Subject.Where, Multimap<Field, String>> byWhere = new HashMap<>();
        own.forEach((value, spellings) -> byWhere.computeIfAbsent(value.where(), where -> HashMultimap.create())
                .putAll(value.field(), spellings));
        Set<String> ids = new TreeSet<>();
        byWhere.forEach((where, values) -> AuditTable.idsAbout(sql, values, where.scope()).stream()
                .filter(id -> !where.merchantless() || !hasMerchant(id))
                .forEach(ids::add));
        return ids;
    }

    private boolean hasMerchant(String id) {
        return sql.select("SELECT 1 FROM audit_merchants WHERE id = ?", id)
                .mapTo(Integer.class)
                .findFirst()
                .isPresent();
    }
}
