package dev.weir.alert.reference.lists;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import dev.weir.alert.Samples;
import dev.weir.alert.TestLedger;
import dev.weir.alert.admin.audit.AuditArea;
import dev.weir.alert.admin.audit.AuditFilter;
import dev.weir.alert.admin.audit.AuditLine;
import dev.weir.alert.admin.audit.AuditTable;
import dev.weir.alert.ledger.Owners;
import dev.weir.alert.request.Page;
import dev.weir.alert.request.Paging;
import dev.weir.ledger.Database;
import dev.weir.ledger.follow.Located;
import dev.weir.model.event.Field;
import dev.weir.model.list.ListEntry;
import dev.weir.model.list.ListKey;
import dev.weir.model.log.Input;
import dev.weir.model.merchant.MerchantScope;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Handle;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Lists and their audit lines, in both databases. */
class ListTablesTest {
    private static final Instant NOW = Samples.TIME;
    private static final String HIGHEST = "a" + Character.toString(Character.MAX_CODE_POINT) + "z";

    private static final List<Input> CHANGES = List.of(
            written("block", Field.USER_ID, "b", false, null),
            written("block", Field.USER_ID, "a%", true, null),
            written("block", Field.USER_ID, HIGHEST, true, null),
            written("block", Field.USER_ID, "B", true, null),
            written("block", Field.USER_ID, "a", true, null),
            written("block", Field.USER_ID, "a", false, null),
            written("block", Field.EMAIL_DOMAIN, "gone.example", false, NOW),
            written("block", Field.EMAIL, "z@example.com", false, null),
            written("block2", Field.COUNTRY, "DE", false, NOW.plusMillis(1)),
            written("block2", Field.BIN, "4", false, null),
            written("brief", Field.BIN, "5", true, null),
            new Input.ListEntryDeleted(new ListKey("brief", Field.BIN, "5"), "ann"),
            new Input.ListEntryDeleted(new ListKey("block", Field.BIN, "5"), "ann"));

    private Database database;

    @AfterEach
    void close() {
        if (database != null) {
            database.close();
        }
    }

    @ParameterizedTest
    @CsvSource({"sqlite, 1", "sqlite, 3", "sqlite, 99", "postgresql, 1", "postgresql, 3", "postgresql, 99"})
    void theRowsDependOnTheRecordsAndNotOnTheirBatches(String kind, int batchSize, @TempDir Path scratch) {
        database = TestLedger.open(kind, scratch);
        List<Located<Input>> records = new ArrayList<>();
        CHANGES.forEach(
                change -> records.add(new Located<>(change, "weir.reference", 0, records.size(), NOW.toEpochMilli())));
        for (List<Located<Input>> batch : Lists.partition(records, batchSize)) {
            database.write("test", sql -> {
                new ListProjection().apply(batch, sql);
                return batch;
            });
        }

        List<ListSummary> lists = database.read(sql -> ListStore.summaries(sql, Owners.ALL));
        assertThat(lists).containsExactly(new ListSummary("block", 7, 3), new ListSummary("block2", 2, 0));
        long wide = database.read(sql -> ListStore.wideEntries(sql, Owners.ALL, NOW));
        assertThat(wide).isEqualTo(2);

        assertThat(values(null, "", null))
                .containsExactly("z@example.com", "gone.example", "B", "a", "a%", HIGHEST, "b");
        assertThat(values(Field.EMAIL, "", null)).containsExactly("z@example.com");
        assertThat(values(null, "", true)).containsExactly("B", "a%", HIGHEST);
        assertThat(values(Field.USER_ID, "a", null)).containsExactly("a", "a%", HIGHEST);
        assertThat(values(Field.USER_ID, "a", false)).containsExactly("a");
        assertThat(values(Field.USER_ID, "a%", null)).containsExactly("a%");
        assertThat(values(Field.USER_ID, "a\0", null)).isEmpty();

        assertThat(lines(AuditFilter.of(AuditArea.LISTS, "ann", "block")))
                .containsExactly(
                        "list.written 1", "list.written 1", "list.written 1", "list.imported 4", "list.written 1");
        assertThat(lines(AuditFilter.of(null, null, "brief")))
                .containsExactly("list.import_removed 1", "list.imported 1");
        assertThat(lines(AuditFilter.of(null, null, null))).hasSize(9);
        assertThat(lines(AuditFilter.of(AuditArea.KEYS, null, null))).isEmpty();
        assertThat(lines(AuditFilter.of(null, "ann\0", null))).isEmpty();

        assertThat(summariesAfterExpiryAt(NOW)).hasSize(9).contains("userId b: a \0 too");
        assertThat(summariesAfterExpiryAt(NOW.plusMillis(1))).hasSize(9).containsOnly("(details expired or erased)");
    }

    @ParameterizedTest
    @CsvSource({"sqlite", "postgresql"})
    void ownEntitiesAreFoundAndNoCardInThemIsAudited(String kind, @TempDir Path scratch) {
        database = TestLedger.open(kind, scratch);
        List<Located<Input>> records = new ArrayList<>();
        List.of(
                        written("block", Field.own("phone"), "+4915112345678", false, null),
                        written("block", Field.own("phone"), "030 1", false, null),
                        written("block", Field.own("phone2"), "4012-8888-8888-1881", false, null),
                        written("block2", Field.own("shipTo"), "1 Main St", false, null),
                        written("block", Field.VALUE, "4012888888881881", true, null))
                .forEach(change ->
                        records.add(new Located<>(change, "weir.reference", 0, records.size(), NOW.toEpochMilli())));
        database.write("test", sql -> {
            new ListProjection().apply(records, sql);
            return records;
        });

        List<Field> own = database.read(sql -> ListStore.ownEntities(sql, "block", Owners.ALL));
        assertThat(own).containsExactly(Field.own("phone"), Field.own("phone2"));
        assertThat(String.join("\n", summariesAfterExpiryAt(NOW)))
                .contains("entities.phone +4915112345678", "value (a card number)")
                .doesNotContain("1881");
    }

    @ParameterizedTest
    @CsvSource({"sqlite", "postgresql"})
    void eachMerchantHasItsOwnEntryForAValue(String kind, @TempDir Path scratch) {
        database = TestLedger.open(kind, scratch);
        apply(List.of(
                of(null, "block", Field.USER_ID, "1001"),
                of("a", "block", Field.USER_ID, "1001"),
                of("b", "block", Field.USER_ID, "1001"),
                of("c", "block", Field.USER_ID, "1001"),
                of("a", "block", Field.USER_ID, "10011"),
                of("b", "block", Field.own("phone"), "1"),
                of("b", "secret", Field.USER_ID, "1001"),
                new Input.ListEntryDeleted(new ListKey("block", Field.USER_ID, "1001", "c"), "ann")));
        Owners a = Owners.in(MerchantScope.ofNullable("a"));
        Function<Owners, List<String>> ofTheValue = owners -> all(
                (sql, paging) -> ListStore.page(
                        sql,
                        new ListStore.Search("block", owners, Field.USER_ID, ListStore.whole("1001"), null),
                        paging),
                Listed::merchantId);
        Function<Owners, List<Listed>> anywhere = owners ->
                database.read(sql -> ListStore.onAnyList(sql, owners, List.of(new ListKey("", Field.USER_ID, "1001"))));
        Function<Owners, List<ListSummary>> lists = owners -> database.read(sql -> ListStore.summaries(sql, owners));
        Function<Owners, List<Field>> own = owners -> database.read(sql -> ListStore.ownEntities(sql, "block", owners));

        assertThat(ofTheValue.apply(Owners.ALL)).containsExactly(null, "a", "b");
        assertThat(ofTheValue.apply(a)).containsExactly("a");
        assertThat(ofTheValue.apply(Owners.exactly(null))).containsExactly((String) null);
        assertThat(ofTheValue.apply(Owners.NONE)).isEmpty();
        assertThat(anywhere.apply(Owners.ALL)).extracting(Listed::merchantId).containsExactly(null, "a", "b", "b");
        assertThat(anywhere.apply(a)).extracting(Listed::merchantId).containsExactly("a");
        assertThat(lists.apply(Owners.ALL))
                .containsExactly(new ListSummary("block", 5, 0), new ListSummary("secret", 1, 0));
        assertThat(lists.apply(a)).containsExactly(new ListSummary("block", 2, 0));
        assertThat(lists.apply(Owners.exactly("c"))).isEmpty();
        assertThat(own.apply(Owners.ALL)).containsExactly(Field.own("phone"));
        assertThat(own.apply(a)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"sqlite", "postgresql"})
    void noMerchantUsesUpAnothersRoomForWideEntries(String kind, @TempDir Path scratch) {
        database = TestLedger.open(kind, scratch);
        fill("greedy", ListLimits.WIDE_OF_A_MERCHANT);

        assertThatThrownBy(() -> askRoom("greedy", 1)).hasMessageContaining("a merchant's lists hold at most 5,000");
        askRoom("modest", ListLimits.WIDE_OF_A_MERCHANT);

        fill("all the others", ListLimits.WIDE_OF_ALL_MERCHANTS - ListLimits.WIDE_OF_A_MERCHANT);
        askRoom("modest", ListLimits.WIDE_RESERVE);
        askRoom(null, ListLimits.WIDE_OF_A_MERCHANT + 1);
        assertThatThrownBy(() -> askRoom("modest", ListLimits.WIDE_RESERVE + 1)).hasMessageContaining("is full");
    }

    /** Straight into the table, as so many records would take seconds. */
    private void fill(String merchantId, int wideEntries) {
        database.write(
                "test",
                sql -> sql.execute(
                        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)"
                                + " INSERT INTO list_entries SELECT ? || i, ?, NULL, false, ?, '{}' FROM n",
                        wideEntries,
                        merchantId,
                        merchantId,
                        Long.MAX_VALUE));
    }

    private void askRoom(String merchantId, int wideEntries) {
        List<ListEntry> entries = IntStream.range(0, wideEntries)
                .mapToObj(i -> new ListEntry(Field.BIN, "4" + i, null, null, null, merchantId))
                .toList();
        database.read(sql -> {
            ListLimits.requireRoom(sql, "block", entries, Map.of(), NOW);
            return true;
        });
    }

    private void apply(List<Input> changes) {
        List<Located<Input>> records = new ArrayList<>();
        changes.forEach(
                change -> records.add(new Located<>(change, "weir.reference", 0, records.size(), NOW.toEpochMilli())));
        database.write("test", sql -> {
            new ListProjection().apply(records, sql);
            return records;
        });
    }

    private static Input of(String merchantId, String list, Field field, String value) {
        return new Input.ListEntryWritten(
                list, new ListEntry(field, value, null, null, null, merchantId), false, "ann");
    }

    private List<String> summariesAfterExpiryAt(Instant horizon) {
        database.write("test", sql -> AuditTable.forgetDetailsBefore(sql, horizon.toEpochMilli()));
        return all(
                (sql, paging) -> AuditTable.page(sql, AuditFilter.of(null, null, null), MerchantScope.ALL, paging),
                AuditLine::summary);
    }

    private List<String> values(Field field, String prefix, Boolean imported) {
        return all(
                (sql, paging) ->
                        ListStore.page(sql, new ListStore.Search("block", Owners.ALL, field, prefix, imported), paging),
                Listed::value);
    }

    private List<String> lines(AuditFilter filter) {
        return all(
                (sql, paging) -> AuditTable.page(sql, filter, MerchantScope.ALL, paging),
                (AuditLine line) -> line.action() + " " + line.count());
    }

    private <T> List<String> all(BiFunction<Handle, Paging, Page<T>> query, Function<T, String> text) {
        List<String> found = new ArrayList<>();
        String next = null;
        do {
            Paging paging = Paging.of(next, 2);
            Page<T> page = database.read(sql -> query.apply(sql, paging));
            page.items().forEach(item -> found.add(text.apply(item)));
            next = page.next();
        } while (next != null);
        return found;
    }

    private static Input written(String list, Field field, String value, boolean imported, Instant until) {
        return new Input.ListEntryWritten(list, new ListEntry(field, value, null, until, "a \0 too"), imported, "ann");
    }
}
