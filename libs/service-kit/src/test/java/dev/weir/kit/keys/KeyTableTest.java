package dev.weir.kit.keys;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.kit.auth.Role;
import dev.weir.model.event.CardHasher;
import dev.weir.model.log.Wire;
import dev.weir.model.merchant.MerchantScope;
import java.util.List;
import org.junit.jupiter.api.Test;

class KeyTableTest {
    private final KeyTable table = new KeyTable();

    @Test
    void theFirstClaimToANameWinsUntilItIsRevoked() {
        assertThat(issue("shop", Role.GATEWAY, "h1")).isTrue();
        assertThat(issue("shop", Role.ADMIN, "h2")).isFalse();
        assertThat(table.withHash("h2")).isEmpty();
        assertThat(revoke("shop", "h1")).isTrue();
        assertThat(issue("shop", Role.GATEWAY, "h3")).isTrue();
        assertThat(revoke("shop", "h1")).isFalse();
        assertThat(table.live()).extracting(KeyTable.Key::hash).containsExactly("h3");
    }

    @Test
    void twoAdminsWhoRevokeEachOtherLeaveOne() {
        issue("admin", Role.ADMIN, "h1");
        issue("ops", Role.ADMIN, "h2");
        assertThat(revoke("admin", "h1")).isTrue();
        assertThat(revoke("ops", "h2")).isFalse();
        assertThat(table.withHash("h2")).isPresent();
    }

    @Test
    void aNewFirstKeyReplacesTheOldWhichNeverComesBack() {
        issue("admin", Role.ADMIN, "old");
        assertThat(issue("admin", Role.ADMIN, "new")).isTrue();
        assertThat(issue("admin", Role.ADMIN, "old")).isFalse();
        assertThat(table.live()).extracting(KeyTable.Key::hash).containsExactly("new");
    }

    @Test
    void theFirstCardKeyWins() {
        assertThat(table.apply(new KeyRecord.CardKeyChecked("a"), 1)).isTrue();
        assertThat(table.apply(new KeyRecord.CardKeyChecked("b"), 1)).isFalse();
        assertThat(table.cardKeyCheck()).contains("a");
    }

    @Test
    void aFullTableStillTakesAFirstKey() {
        for (int i = 0; i < KeyTable.MAX_LIVE_KEYS; i++) {
            issue("k" + i, Role.SDK, "h" + i);
        }
        assertThat(issue("more", Role.SDK, "more")).isFalse();
        assertThat(issue("admin", Role.ADMIN, "rescue")).isTrue();
    }

    @Test
    void storedRecordsKeepOpening() throws Exception {
        assertThat(read("{'kind':'key-issued.v1','name':'n','role':'sdk','hash':'h','actor':'a','later':1}"))
                .isEqualTo(new KeyRecord.Issued("n", Role.SDK, "h", "a"));
        assertThat(read("{'kind':'key-revoked.v1','name':'n','hash':'h','actor':'a'}"))
                .isEqualTo(new KeyRecord.Revoked("n", "h", "a"));
        assertThat(read("{'kind':'card-key-check.v1','check':'c'}")).isEqualTo(new KeyRecord.CardKeyChecked("c"));
        assertThat(ApiKeys.hash("abc")).isEqualTo("ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
    }

    @Test
    void aMerchantsKeyHasAKindThatNoEarlierReleaseReads() throws Exception {
        KeyRecord issue = KeyRecord.Issue.of("n", Role.ADMIN, MerchantScope.of(List.of("books")), "h", "a");
        String stored =
                "{'kind':'merchant-key-issued.v1','name':'n','role':'admin','merchants':['books'],'hash':'h','actor':'a'}";

        assertThat(new String(Wire.write(issue), UTF_8)).isEqualTo(stored.replace('\'', '"'));
        table.apply(read(stored), 1);
        assertThat(table.withHash("h").orElseThrow().scope().merchants()).containsExactly("books");
    }

    /** With other values, an installation would refuse to start, and no card would match its history. */
    @Test
    void storedCardHashesKeepMatching() {
        CardHasher hasher = new CardHasher("the key of an installation");
        assertThat(hasher.keyCheck()).isEqualTo("8ca530c557907dba62e9fa39bcb5e3ea");
        assertThat(hasher.protect("4012888888881881")).isEqualTo("card_ac236e10b2ec24e90727c2b83d46cb01");
    }

    private static KeyRecord read(String json) throws Exception {
        return Wire.read(json.replace('\'', '"').getBytes(UTF_8), KeyRecord.class);
    }

    private boolean issue(String name, Role role, String hash) {
        return table.apply(new KeyRecord.Issued(name, role, hash, "admin"), 1);
    }

    private boolean revoke(String name, String hash) {
        return table.apply(new KeyRecord.Revoked(name, hash, "admin"), 2);
    }
}
