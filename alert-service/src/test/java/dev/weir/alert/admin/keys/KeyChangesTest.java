package dev.weir.alert.admin.keys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.alert.request.RequestBodies;
import dev.weir.kit.auth.Role;
import dev.weir.kit.keys.ApiKeys;
import dev.weir.kit.keys.KeyRecord;
import dev.weir.kit.keys.KeyTable;
import dev.weir.model.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeyChangesTest {
    private final KeyTable table = new KeyTable();
    private final List<KeyRecord> writtenByOthersFirst = new ArrayList<>();
    private final KeyChanges changes = new KeyChanges(table, record -> {
        writtenByOthersFirst.forEach(other -> table.apply(other, 1));
        table.apply(record, 1);
    });

    @Test
    void onlyAKeysHashIsKept() {
        KeyChanges.NewKey issued = changes.issue(new KeyRequest("shop", Role.GATEWAY), "ops");
        assertThat(table.withHash(ApiKeys.hash(issued.secret()))).contains(issued.key());
        assertThat(table.live().toString()).contains("ops").doesNotContain(issued.secret());
    }

    @Test
    void theLoserOfARaceForANameGetsNoKey() {
        writtenByOthersFirst.add(new KeyRecord.Issued("shop", Role.SDK, "other", "ops"));
        assertThatThrownBy(() -> changes.issue(new KeyRequest("shop", Role.GATEWAY), "ops"))
                .hasFieldOrPropertyWithValue("code", "name_taken");
    }

    @Test
    void aRevocationThatARaceMadeVoidIsNotReportedAsDone() {
        changes.issue(new KeyRequest("a", Role.ADMIN), "ops");
        KeyTable.Key other =
                changes.issue(new KeyRequest("b", Role.ADMIN), "ops").key();
        writtenByOthersFirst.add(new KeyRecord.Revoked("b", other.hash(), "a"));
        assertThatThrownBy(() -> changes.revoke("a", "b")).hasFieldOrPropertyWithValue("code", "last_admin_key");
    }

    @ParameterizedTest
    @CsvSource({"admin,admin,name", "environment,sdk,name", "a/b,sdk,name", "..,sdk,name", "shop,root,role"})
    void aWrongRequestIsRefusedByName(String name, String role, String field) {
        assertThatThrownBy(() -> RequestBodies.read(
                        Json.MAPPER.valueToTree(Map.of("name", name, "role", role)), KeyRequest.class))
                .hasFieldOrPropertyWithValue("field", field);
    }
}
