package dev.weir.alert.webhook.store;

import static java.util.Objects.requireNonNullElse;

import dev.weir.alert.webhook.store.EndpointRow.Lease;
import dev.weir.ledger.Database;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * The right to send to an endpoint, which one instance holds at a time. The holder changes the lease's beat in each of
 * its rounds, and another instance takes over once the beat has stood still for a term of its own rounds. So no clocks
 * need agree, and a stall of the ledger, in which nobody can renew, ends no lease. The rounds are one thread's.
 */
@Singleton
public final class Leases {
    /** For so many rounds a killed instance holds its endpoints up. */
    static final int TERM_ROUNDS = 12;

    private static final String LOCK = "webhook-leases";

    private final Database database;
    private final String instance = UUID.randomUUID().toString();
    private Map<String, Sighting> sightings = Map.of();
    private long beat;

    private record Sighting(Lease lease, int rounds) {}

    Leases(Database database) {
        this.database = database;
    }

    public void renew() {
        long next = ++beat;
        database.write(LOCK, sql -> sql.execute("UPDATE webhook_leases SET beat = ? WHERE holder = ?", next, instance));
    }

    /** Called once a round, with the endpoints that this instance would serve. Returns those that it now may. */
    public List<EndpointRow> claim(List<EndpointRow> wanted) {
        Map<String, Sighting> now = new HashMap<>();
        for (EndpointRow row : wanted) {
            Lease lease = row.lease();
            if (lease != null && !isHeld(row)) {
                Sighting last = sightings.get(row.id());
                int rounds = last != null && last.lease().equals(lease) ? last.rounds() + 1 : 0;
                now.put(row.id(), new Sighting(lease, rounds));
            }
        }
        sightings = now;
        return wanted.stream().filter(row -> isFree(row) && take(row)).toList();
    }

    public boolean isHeld(EndpointRow row) {
        return row.lease() != null && row.lease().holder().equals(instance);
    }

    public void release(String endpointId) {
        database.write(
                LOCK,
                sql -> sql.execute(
                        "DELETE FROM webhook_leases WHERE endpoint = ? AND holder = ?", endpointId, instance));
    }

    private boolean isFree(EndpointRow row) {
        Sighting sighting = sightings.get(row.id());
        return sighting == null || sighting.rounds() >= TERM_ROUNDS;
    }

    /** Fails if the lease has changed since the row was read. */
    private boolean take(EndpointRow row) {
        Lease mine = new Lease(instance, ++beat);
        Lease seen = requireNonNullElse(row.lease(), mine);
        int taken = database.write(
                LOCK,
                sql -> sql.execute(
                        "INSERT INTO webhook_leases VALUES (?, ?, ?) ON CONFLICT (endpoint)"
                                + " DO UPDATE SET holder = excluded.holder, beat = excluded.beat"
                                + " WHERE webhook_leases.holder = ? AND webhook_leases.beat = ?",
                        row.id(),
                        mine.holder(),
                        mine.beat(),
                        seen.holder(),
                        seen.beat()));
        return taken == 1;
    }
}
