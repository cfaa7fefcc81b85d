package dev.weir.alert.admin.audit;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableSetMultimap;
import com.google.common.collect.Multimap;
import dev.weir.alert.TestLedger;
import dev.weir.alert.request.Paging;
import dev.weir.ledger.Database;
import dev.weir.ledger.follow.Located;
import dev.weir.model.event.EventKey;
import dev.weir.model.event.Field;
import dev.weir.model.merchant.MerchantScope;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jdbi.v3.core.Handle;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AuditTableTest {
    private static final String GONE = "(details expired or erased)";
    private static final EventKey SECOND = new EventKey("transaction", "t2");
    private static final AuditFilter ANY = AuditFilter.of(null, null, null);

    /** Each is written at the millisecond of its number. */
    private static final List<AuditEntry> ENTRIES = List.of(
            line(1, AuditArea.POLICY, "rule 100%_off added").about(List.of()),
            line(2, AuditArea.LISTS, "email ann@gmail.com").forMerchant("a").about(Field.EMAIL, "ann@gmail.com"),
            line(3, AuditArea.ALERTS, "Ärger: wrote to Ann@Gmail.com.")
                    .forMerchant("b")
                    .about(List.of(new EventKey("transaction", "t1"), SECOND)),
            line(4, AuditArea.KEYS, "role viewer")
                    .forMerchants(List.of("a", "b"))
                    .about(List.of()),
            line(5, AuditArea.LISTS, "email joann@gmail.com").about(Field.EMAIL, "joann@gmail.com"));

    private Database database;

    @AfterEach
    void close() {
        if (database != null) {
            database.close();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"sqlite", "postgresql"})
    void aLineIsFoundByItsWordsEventsDateAndMerchantButOnlyWithinTheScope(String kind, @TempDir Path scratch) {
        database = TestLedger.open(kind, scratch);
        write(sql -> AuditTable.storeEntries(sql, ENTRIES));

        assertThat(found(ANY.withText("ANN@gmail"), MerchantScope.ALL)).containsExactly(5L, 3L, 2L);
        assertThat(found(ANY.withText("A.nn+shop@googlemail.com"), MerchantScope.ALL))
                .containsExactly(2L);
        assertThat(found(ANY.withText("ärger"), MerchantScope.ALL)).containsExactly(3L);
        assertThat(found(ANY.withText("%_"), MerchantScope.ALL)).containsExactly(1L);
        assertThat(found(ANY.withText(SECOND.text()), MerchantScope.ALL)).containsExactly(3L);
        assertThat(found(ANY.withText("!\0"), MerchantScope.ALL)).isEmpty();
        assertThat(found(
                        new AuditFilter(null, null, null, null, null, Instant.ofEpochMilli(2), Instant.ofEpochMilli(4)),
                        MerchantScope.ALL))
                .containsExactly(3L, 2L);

        AuditFilter ofB = new AuditFilter(null, null, null, "b", null, null, null);
        assertThat(found(ofB, MerchantScope.ALL)).containsExactly(4L, 3L);
        assertThat(found(ofB, MerchantScope.ofNullable("a"))).isEmpty();
        assertThat(found(ANY.withText("ann"), MerchantScope.ofNullable("a"))).containsExactly(2L);
        assertThat(found(ANY, MerchantScope.of(List.of("a", "b")))).containsExactly(4L, 3L, 2L);
        assertThat(found(ANY, MerchantScope.of(List.of()))).isEmpty();

        AuditEntry network = line(6, AuditArea.LISTS, "ip 2001:db8::/64").about(Field.IP, "2001:db8::/64");
        write(sql -> AuditTable.storeEntries(sql, List.of(network)));
        assertThat(found(ANY.withText("2001:DB8::7"), MerchantScope.ALL)).containsExactly(6L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"sqlite", "postgresql"})
    void erasedDetailsNeverComeBackAndAreNotFound(String kind, @TempDir Path scratch) {
        database = TestLedger.open(kind, scratch);
        write(sql -> AuditTable.forgetDetails(sql, List.of(ENTRIES.get(4).line().id())));
        write(sql -> AuditTable.storeEntries(sql, ENTRIES));
        String listed = ENTRIES.get(1).line().id();

        assertThat(about("ann@gmail.com", MerchantScope.ALL))
                .containsExactlyInAnyOrder(listed, ENTRIES.get(2).line().id());
        assertThat(about("ann@gmail.com", MerchantScope.ofNullable("a"))).containsExactly(listed);
        assertThat(about("a.nn+shop@gmail.com", MerchantScope.ALL)).containsExactly(listed);
        assertThat(about("nn@gmail.com", MerchantScope.ALL)).isEmpty();

        write(sql -> AuditTable.forgetDetails(sql, List.of(listed)));
        write(sql -> AuditTable.forgetDetailsOfEvents(sql, List.of(SECOND)));
        write(sql -> AuditTable.storeEntries(sql, ENTRIES));

        assertThat(lines(ANY, MerchantScope.ALL))
                .extracting(AuditLine::summary)
                .containsExactly(GONE, "role viewer", GONE, GONE, "rule 100%_off added");
        assertThat(found(ANY.withText("gmail"), MerchantScope.ALL)).isEmpty();
        assertThat(about("ann@gmail.com", MerchantScope.ALL)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"sqlite", "postgresql"})
    void aCommentOnSeveralMerchantsAlertsGoesFromEachMerchantsLine(String kind, @TempDir Path scratch) {
        database = TestLedger.open(kind, scratch);
        List<AuditEntry> entries = new ArrayList<>();
        for (int part = 0; part < 3; part++) {
            List<EventKey> events = List.of(new EventKey("transaction", "t" + (part + 1)));
            entries.add(line(1, AuditArea.ALERTS, "Spoke to Ann").asPart(part).about(events));
        }
        entries.add(line(2, AuditArea.ALERTS, "Spoke to Bob").about(List.of(new EventKey("transaction", "t1"))));
        write(sql -> AuditTable.storeEntries(sql, entries));

        write(sql -> AuditTable.forgetDetailsOfEvents(sql, List.of(SECOND)));

        assertThat(lines(ANY, MerchantScope.ALL))
                .extracting(AuditLine::summary)
                .containsExactly("Spoke to Bob", GONE, GONE, GONE);
    }

    /** Among other values, of which one is too short to tell a person. */
    private List<String> about(String email, MerchantScope scope) {
        Multimap<Field, String> values =
                ImmutableSetMultimap.of(Field.EMAIL, email, Field.USER_ID, "wrote", Field.DEVICE_ID, "unmentioned");
        return database.read(sql -> AuditTable.idsAbout(sql, values, scope));
    }

    private List<Long> found(AuditFilter filter, MerchantScope scope) {
        return lines(filter, scope).stream()
                .map(line -> line.time().toEpochMilli())
                .toList();
    }

    private List<AuditLine> lines(AuditFilter filter, MerchantScope scope) {
        return database.read(sql -> AuditTable.page(sql, filter, scope, Paging.of(null, 10)))
                .items();
    }

    private void write(Consumer<Handle> change) {
        database.write("test", sql -> {
            change.accept(sql);
            return true;
        });
    }

    private static AuditLine line(int number, AuditArea area, String summary) {
        return AuditLine.of(new Located<>("", "topic", 0, number, number), area, "changed", "admin", "it", summary);
    }
}
