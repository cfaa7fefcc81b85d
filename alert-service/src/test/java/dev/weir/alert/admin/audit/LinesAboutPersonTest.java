package dev.weir.alert.admin.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.alert.TestLedger;
import dev.weir.ledger.Database;
import dev.weir.ledger.erasure.Subject;
import dev.weir.ledger.follow.Located;
import dev.weir.model.event.Field;
import dev.weir.model.merchant.MerchantScope;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LinesAboutPersonTest {
    private static final String USER = "1001";

    @ParameterizedTest
    @ValueSource(strings = {"sqlite", "postgresql"})
    void aUserIsNotMistakenForNamesakes(String kind, @TempDir Path scratch) {
        AuditLine atNone = line(1);
        AuditLine atA = line(2).forMerchant("a");
        AuditLine atB = line(3).forMerchant("b");
        try (Database database = TestLedger.open(kind, scratch)) {
            database.write("test", sql -> {
                AuditTable.storeEntries(
                        sql,
                        Stream.of(atNone, atA, atB)
                                .map(line -> line.about(Field.USER_ID, USER))
                                .toList());
                return true;
            });

            assertThat(ids(Subject.Where.at(null), database)).containsExactly(atNone.id());
            assertThat(ids(Subject.Where.at("a"), database)).containsExactly(atA.id());
            assertThat(ids(Subject.Where.in(MerchantScope.ALL), database))
                    .containsExactlyInAnyOrder(atNone.id(), atA.id(), atB.id());
        }
    }

    private static Set<String> ids(Subject.Where where, Database database) {
        Subject user = new Subject(Field.USER_ID, USER, where);
        return database.read(sql -> new LinesAboutPerson(sql).ids(Map.of(user, Set.of(USER))));
    }

    private static AuditLine line(int number) {
        Located<String> record = new Located<>("", "topic", 0, number, number);
        return AuditLine.of(record, AuditArea.LISTS, "list.written", "admin", "block", "userId " + USER);
    }
}
