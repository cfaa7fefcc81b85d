package dev.weir.ledger.review;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.weir.ledger.Rows;
import dev.weir.ledger.index.Place;
import dev.weir.model.json.Json;
import dev.weir.model.merchant.MerchantScope;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;

/** The tables of reviews and of analysts' actions. */
public record Reviews(Handle sql) {
    public static final String COLUMNS = "status, assignee, resolved_by, resolved_at, comments, last_action, arrival";
    public static final int COLUMN_COUNT = 7;

    /** One action, and how many of the events that were asked about it took. */
    public record Deed(Activity activity, int events) {}

    /** Null if the row has none, as after an outer join. The number is that of the first of {@link #COLUMNS}. */
    public static @Nullable Review read(ResultSet row, int first) throws SQLException {
        String status = row.getString(first);
        long resolvedMillis = row.getLong(first + 3);
        return status == null
                ? null
                : new Review(
                        AlertStatus.named(status),
                        row.getString(first + 1),
                        row.getString(first + 2),
                        resolvedMillis == 0 ? null : Instant.ofEpochMilli(resolvedMillis),
                        row.getInt(first + 4),
                        row.getLong(first + 5),
                        row.getLong(first + 6));
    }

    public Map<Place, Review> at(Collection<Place> places) {
        return places.isEmpty()
                ? Map.of()
                : sql.createQuery("SELECT time, ref, " + COLUMNS
                                + " FROM <pairs> CROSS JOIN reviews WHERE time = a AND ref = b")
                        .bind("pairs", Place.pairs(places))
                        .map((row, context) ->
                                Map.entry(new Place(row.getLong(1), row.getLong(2)), requireNonNull(read(row, 3))))
                        .collectToMap(Map.Entry::getKey, Map.Entry::getValue);
    }

    /** How far the reviews have come by now. */
    public Seen seen() {
        return sql.select("SELECT (SELECT coalesce(max(last_action), -1) FROM reviews WHERE last_action >= 0),"
                        + " (SELECT coalesce(max(arrival), 0) FROM reviews)")
                .map((row, context) -> new Seen(row.getLong(1), row.getLong(2)))
                .one();
    }

    /** The events that somebody acted on since, the latest action's first. */
    public List<Place> actedOnSince(Seen seen, int limit) {
        return sql.select(
                        "SELECT time, ref FROM reviews WHERE last_action >= 0 AND last_action > ? ORDER BY last_action DESC LIMIT ?",
                        seen.action(),
                        limit)
                .map((row, context) -> new Place(row.getLong(1), row.getLong(2)))
                .list();
    }

    /** Everybody who has an alert of the scope, in order. It steps from name to name, and not through all their alerts. */
    public List<String> assignees(MerchantScope scope, int limit) {
        if (scope.limited() && scope.merchants().isEmpty()) {
            return List.of();
        }
        String inScope = " AND EXISTS (SELECT 1 FROM reviews CROSS JOIN events WHERE assignee = name"
                + " AND events.time = reviews.time AND events.ref = reviews.ref AND merchant_id IN (<merchants>))";
        Query query = sql.createQuery("WITH RECURSIVE names (name) AS (SELECT min(assignee) FROM reviews UNION ALL"
                        + " SELECT (SELECT min(assignee) FROM reviews WHERE assignee > name) FROM names WHERE name IS NOT NULL)"
                        + " SELECT name FROM names WHERE name IS NOT NULL" + (scope.limited() ? inScope : "")
                        + " LIMIT :limit")
                .bind("limit", limit);
        return (scope.limited() ? query.bindList("merchants", List.copyOf(scope.merchants())) : query)
                .mapTo(String.class)
                .list();
    }

    /** A review that is new gets its arrival here, and an older one keeps it. */
    public void store(Map<Place, Review> reviews) {
        if (reviews.isEmpty()) {
            return;
        }
        long arrival = seen().arrival() + 1;
        Rows.each(
                sql,
                "INSERT INTO reviews (time, ref, " + COLUMNS
                        + ") VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (time, ref) DO UPDATE SET status = excluded.status,"
                        + " assignee = excluded.assignee, resolved_by = excluded.resolved_by, resolved_at = excluded.resolved_at, comments = excluded.comments,"
                        + " last_action = excluded.last_action",
                reviews.entrySet(),
                entry -> {
                    Review review = entry.getValue();
                    return Arrays.asList(
                            entry.getKey().timeMillis(),
                            entry.getKey().ref(),
                            review.status().jsonName(),
                            review.assignee(),
                            review.resolvedBy(),
                            review.resolvedAt() == null
                                    ? null
                                    : review.resolvedAt().toEpochMilli(),
                            review.comments(),
                            review.lastAction(),
                            arrival);
                });
    }

    /** The number is the action's offset on the control topic. */
    public void log(long number, Activity activity, Collection<Place> alerts) {
        sql.execute(
                "INSERT INTO actions VALUES (?, ?, ?)", number, activity.time().toEpochMilli(), Json.text(activity));
        Rows.each(
                sql,
                "INSERT INTO alert_actions VALUES (?, ?, ?)",
                alerts,
                alert -> Arrays.asList(alert.timeMillis(), alert.ref(), number));
    }

    /** A void action is not logged. */
    public boolean tookEffect(long number) {
        return sql.select("SELECT 1 FROM actions WHERE action = ?", number)
                .mapTo(Integer.class)
                .findOne()
                .isPresent();
    }

    /** The latest first. */
    public List<Deed> deedsAfter(long action, Collection<Place> events, int limit) {
        return events.isEmpty()
                ? List.of()
                : sql.createQuery(
                                "SELECT json, taken FROM (SELECT action, count(*) AS taken FROM <pairs> CROSS JOIN alert_actions"
                                        + " WHERE time = a AND ref = b AND action > :action GROUP BY action) AS done CROSS JOIN actions"
                                        + " WHERE actions.action = done.action ORDER BY done.action DESC LIMIT :limit")
                        .bind("pairs", Place.pairs(events))
                        .bind("action", action)
                        .bind("limit", limit)
                        .map((row, context) ->
                                new Deed(Json.read(row.getString(1).getBytes(UTF_8), Activity.class), row.getInt(2)))
                        .list();
    }

    /** Newest first. The stream must be closed. */
    public Stream<Activity> activity(Place alert) {
        return sql
                .select(
                        "SELECT json FROM alert_actions AS done CROSS JOIN actions WHERE done.time = ? AND done.ref = ? AND actions.action = done.action ORDER BY done.action DESC",
                        alert.timeMillis(),
                        alert.ref())
                .setFetchSize(100)
                .map((row, context) -> Json.read(row.getString(1).getBytes(UTF_8), Activity.class))
                .stream();
    }
}
