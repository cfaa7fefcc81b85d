package dev.weir.alert.reference.lists;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.weir.alert.Samples;
import dev.weir.alert.TestLedger;
import dev.weir.alert.admin.audit.AuditFilter;
import dev.weir.alert.admin.audit.AuditLine;
import dev.weir.alert.admin.audit.AuditTable;
import dev.weir.alert.request.Paging;
import dev.weir.ledger.Database;
import dev.weir.ledger.follow.Located;
import dev.weir.model.event.Field;
import dev.weir.model.list.ListEntry;
import dev.weir.model.log.Input;
import dev.weir.model.merchant.MerchantScope;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ListAuditTest {
    private static final Instant NOW = Samples.TIME;

    private static final List<Input> CHANGES = List.of(
            imported("a", "first", "feed"),
            imported("b", "first", "feed"),
            imported("c", "second", "feed"),
            imported("d", null, "feed"),
            imported("e", null, "feed"),
            imported("f", null, "another feed"),
            byHand(null),
            byHand(NOW));

    @ParameterizedTest
    @ValueSource(ints = {1, 99})
    void importsKeepApartAndAnExpiryIsCalledThat(int batchSize, @TempDir Path scratch) {
        List<Located<Input>> records = new ArrayList<>();
        CHANGES.forEach(
                change -> records.add(new Located<>(change, "weir.reference", 0, records.size(), NOW.toEpochMilli())));
        try (Database database = TestLedger.open("sqlite", scratch)) {
            for (List<Located<Input>> batch : Lists.partition(records, batchSize)) {
                database.write("test", sql -> {
                    new ListProjection().apply(batch, sql);
                    return batch;
                });
            }
            List<AuditLine> lines = database.read(sql -> AuditTable.page(
                            sql, AuditFilter.of(null, null, null), MerchantScope.ALL, Paging.of(null, 10)))
                    .items();

            assertThat(Lists.reverse(lines))
                    .extracting(line -> line.action() + " " + line.count() + " " + line.merchants())
                    .containsExactly(
                            "list.imported 2 null",
                            "list.imported 1 null",
                            "list.imported 2 null",
                            "list.imported 1 null",
                            "list.written 1 [shop]",
                            "list.expired 1 [shop]");
            assertThat(lines.get(5).summary()).isEqualTo("beginning with userId a: feed");
            assertThat(lines.get(0).summary()).endsWith("(it had no end)");
        }
    }

    /** Earlier releases gave an import no id. */
    private static Input imported(String user, String importId, String reason) {
        return new Input.ListEntryWritten(
                "block", new ListEntry(Field.USER_ID, user, null, null, reason), true, "admin", importId);
    }

    private static Input byHand(Instant until) {
        return new Input.ListEntryWritten(
                "block", new ListEntry(Field.USER_ID, "g", null, until, null, "shop"), false, "admin");
    }
}
