package dev.weir.ledger.review;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.weir.ledger.Database;
import dev.weir.ledger.Databases;
import dev.weir.ledger.events.EventWriter;
import dev.weir.ledger.events.Horizon;
import dev.weir.ledger.follow.Located;
import dev.weir.model.decision.Decision;
import dev.weir.model.json.Json;
import dev.weir.model.merchant.MerchantScope;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Handle;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Both databases tell what has happened since somebody looked. */
class ReviewsContractTest {
    private static final Instant NOW = Instant.parse("2027-03-01T12:00:00Z");
    private static final Horizon HORIZON = new Horizon(Clock.fixed(NOW, ZoneOffset.UTC), Duration.ofDays(30));

    private long offset;

    @ParameterizedTest
    @EnumSource(Databases.class)
    void laterAlertsAndActionsAreToldFromThoseThatWereSeen(Databases kind, @TempDir Path scratch) throws Exception {
        try (Database database = kind.create(scratch)) {
            database.write(EventWriter.LOCK, sql -> {
                Reviews reviews = new Reviews(sql);
                EventAt first = decide(sql, "first", "m1", 1, "review");
                EventAt second = decide(sql, "second", "m2", 1, "block");
                EventAt late = decide(sql, "late", "m1", 1, "allow");
                act(sql, new AlertAction.Assigned(List.of(first), "zoe", "ada", null));
                Seen seen = reviews.seen();
                Condition untouched = Condition.untouchedSince(seen);
                decide(sql, "late", "m1", 2, "review");

                assertThat(act(sql, new AlertAction.Assigned(List.of(second, late), "bob", "bob", untouched)))
                        .isTrue();
                assertThat(act(sql, new AlertAction.Assigned(List.of(first, second), "eve", "eve", untouched)))
                        .isFalse();
                assertThat(act(sql, new AlertAction.Commented(List.of(second), "Mine", "ada", null)))
                        .isTrue();

                assertThat(List.of(first, second, late))
                        .map(alert ->
                                seen.includes(reviews.at(List.of(alert.place())).get(alert.place())))
                        .containsExactly(true, true, false);
                assertThat(reviews.actedOnSince(seen, 9)).containsExactly(second.place(), late.place());
                assertThat(reviews.deedsAfter(seen.action(), List.of(first.place(), second.place(), late.place()), 9))
                        .extracting(deed -> deed.activity().actor(), Reviews.Deed::events)
                        .containsExactly(tuple("ada", 1), tuple("bob", 2));
                assertThat(reviews.assignees(MerchantScope.ALL, 9)).containsExactly("bob", "zoe");
                assertThat(reviews.assignees(MerchantScope.ofNullable("m2"), 9)).containsExactly("bob");
                assertThat(reviews.assignees(MerchantScope.of(List.of()), 9)).isEmpty();
                return true;
            });
        }
    }

    private boolean act(Handle sql, AlertAction action) {
        return !EventWriter.acted(
                        sql, HORIZON, List.of(new Located<>(action, "control", 0, offset++, NOW.toEpochMilli())))
                .isEmpty();
    }

    private EventAt decide(Handle sql, String id, String merchant, int revision, String verdict) {
        Map<String, Object> json =
                new HashMap<>(Map.of("type", "login", "id", id, "time", NOW, "revision", revision, "verdict", verdict));
        List.of("reasons", "shadow", "skipped", "lists").forEach(name -> json.put(name, List.of()));
        json.putAll(Map.of("features", Map.of(), "profile", Map.of(), "fingerprint", Map.of("status", "missing")));
        json.put("event", Map.of("type", "login", "id", id, "merchantId", merchant));
        Decision decision = Json.read(Json.bytes(json), Decision.class);
        EventWriter.Revision copy = new EventWriter.Revision(decision, "hash", Json.bytes(decision));
        EventWriter.decided(sql, HORIZON, List.of(new Located<>(copy, "decisions", 0, offset++, NOW.toEpochMilli())));
        return new EventAt("login", id, NOW);
    }
}
