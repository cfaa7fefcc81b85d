package dev.weir.alert.admin.keys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.alert.request.RequestBodies;
import dev.weir.kit.auth.Caller;
import dev.weir.kit.auth.Role;
import dev.weir.kit.keys.ApiKeys;
import dev.weir.kit.keys.KeyRecord;
import dev.weir.kit.keys.KeyTable;
import dev.weir.model.json.Json;
import dev.weir.model.merchant.MerchantScope;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeyChangesTest {
    private static final Caller OPS = Caller.of("ops", Role.ADMIN, MerchantScope.ALL);
    private static final Caller BOOKS = Caller.of("books-admin", Role.ADMIN, MerchantScope.of(List.of("books")));

    private final KeyTable table = new KeyTable();
    private final List<KeyRecord> writtenByOthersFirst = new ArrayList<>();
    private final KeyChanges changes = new KeyChanges(table, record -> {
        writtenByOthersFirst.forEach(other -> table.apply(other, 1));
        table.apply(record, 1);
    });

    @Test
    void onlyAKeysHashIsKept() {
        KeyChanges.NewKey issued = changes.issue(new KeyRequest("shop", Role.GATEWAY, null), OPS);
        assertThat(table.withHash(ApiKeys.hash(issued.secret()))).contains(issued.key());
        assertThat(table.live().toString()).contains("ops").doesNotContain(issued.secret());
    }

    @Test
    void theLoserOfARaceForANameGetsNoKey() {
        writtenByOthersFirst.add(new KeyRecord.Issued("shop", Role.SDK, "other", "ops"));
        assertThatThrownBy(() -> changes.issue(new KeyRequest("shop", Role.GATEWAY, null), OPS))
                .hasFieldOrPropertyWithValue("code", "name_taken");
    }

    @Test
    void aRevocationThatARaceMadeVoidIsNotReportedAsDone() {
        changes.issue(new KeyRequest("a", Role.ADMIN, null), OPS);
        KeyTable.Key other =
                changes.issue(new KeyRequest("b", Role.ADMIN, null), OPS).key();
        writtenByOthersFirst.add(new KeyRecord.Revoked("b", other.hash(), "a"));
        assertThatThrownBy(() -> changes.revoke("a", other)).hasFieldOrPropertyWithValue("code", "last_admin_key");
    }

    @Test
    void aMerchantsAdminReachesNoKeyBeyondItsOwnScope() {
        changes.issue(new KeyRequest("all", Role.VIEWER, null), OPS);
        changes.issue(new KeyRequest("both", Role.VIEWER, List.of("books", "toys")), OPS);
        changes.issue(new KeyRequest("own", Role.ADMIN, List.of("books")), BOOKS);

        for (List<String> wider : Arrays.asList(null, List.of("toys"), List.of("books", "toys"))) {
            assertThatThrownBy(() -> changes.issue(new KeyRequest("more", Role.VIEWER, wider), BOOKS))
                    .hasFieldOrPropertyWithValue("code", "out_of_scope");
        }
        assertThat(changes.list(BOOKS)).extracting(KeyTable.Key::name).containsExactly("own");
        assertThatThrownBy(() -> changes.revoke("both", BOOKS)).hasFieldOrPropertyWithValue("code", "not_found");
        changes.revoke("own", BOOKS);
        assertThat(changes.list(OPS)).extracting(KeyTable.Key::name).containsExactly("all", "both");
    }

    @Test
    void aMerchantsAdminCannotUseUpTheRoomForKeys() {
        for (int n = 0; n < KeyChanges.MAX_KEYS_OF_A_MERCHANT; n++) {
            changes.issue(new KeyRequest("k" + n, Role.VIEWER, List.of("books")), BOOKS);
        }
        KeyRequest more = new KeyRequest("more", Role.VIEWER, List.of("books"));

        assertThatThrownBy(() -> changes.issue(more, BOOKS)).hasFieldOrPropertyWithValue("code", "too_many_keys");
        assertThat(changes.issue(more, OPS).key().scope()).isEqualTo(BOOKS.scope());
    }

    @Test
    void aMerchantsAdminDoesNotStandInForTheLastAdmin() {
        changes.issue(new KeyRequest("a", Role.ADMIN, null), OPS);
        changes.issue(new KeyRequest("b", Role.ADMIN, List.of("books")), OPS);

        assertThatThrownBy(() -> changes.revoke("a", OPS)).hasFieldOrPropertyWithValue("code", "last_admin_key");
    }

    @ParameterizedTest
    @CsvSource({"admin,admin,name", "environment,sdk,name", "a/b,sdk,name", "..,sdk,name", "shop,root,role"})
    void aWrongRequestIsRefusedByName(String name, String role, String field) {
        assertThatThrownBy(() -> RequestBodies.read(
                        Json.MAPPER.valueToTree(Map.of("name", name, "role", role)), KeyRequest.class))
                .hasFieldOrPropertyWithValue("field", field);
    }
}
