package dev.weir.job.device;

import static java.util.Objects.requireNonNull;

import dev.weir.job.message.Body;
import dev.weir.job.message.Message;
import dev.weir.job.message.Stop;
import dev.weir.job.state.Decoder;
import dev.weir.job.state.Encoder;
import dev.weir.job.state.KeyState;
import dev.weir.job.state.Part;
import dev.weir.model.fingerprint.Fingerprint;
import dev.weir.model.fingerprint.FingerprintMatch;
import dev.weir.model.fingerprint.FingerprintMatch.Status;
import dev.weir.model.json.Json;
import dev.weir.model.log.JoinSettings;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The left interval join, for one device. An event at t joins fingerprints in [t − before, t + after], both ends
 * included. It is answered at t with the latest one so far; a later one revises it, at that fingerprint's time, if it
 * was awaited or the new score is higher; and its interval closes at t + after.
 *
 * <p>The state is one fingerprint, freed after {@link #KNOWN_FOR}, and a queue of open intervals, which a fingerprint
 * walks from its newest end, and only as far as it may revise. The close is kept with the event's facts, so it costs no
 * trip here: a closed interval is freed by the device's next input, or at the latest with its history.
 */
public final class DeviceJoin {
    /** Only in format 1, where the device told each event of its close. */
    public static final String CLOSE = "close";

    public static final String FORGET = "forget";
    public static final Duration KNOWN_FOR = Duration.ofDays(30);

    private static final String INTERVAL_PREFIX = "i";
    /** Places a close after the fingerprints of its millisecond. */
    private static final int LAST_RANK = Integer.MAX_VALUE;

    private final KeyState state;
    private final Part part;
    private byte @Nullable [] latestJson;
    private long latestMillis;
    private long firstOpen;
    private long nextOpen;
    /** Kept here, as most devices have only one. The older ones are values of their own. */
    private @Nullable OpenInterval newest;

    public DeviceJoin(KeyState state, Part part) {
        this.state = state;
        this.part = part;
        byte[] stored = part.get();
        if (stored != null) {
            Decoder in = new Decoder(stored);
            latestJson = in.optionalBytes();
            latestMillis = in.number();
            firstOpen = in.number();
            nextOpen = in.number();
            newest = firstOpen == nextOpen ? null : OpenInterval.read(in);
        }
    }

    public FingerprintMatch onEvent(String eventKey, long timeMillis, JoinSettings settings) {
        removeClosedBy(timeMillis - 1, closed -> {});
        FingerprintMatch match = FingerprintMatch.none(Status.AWAITED);
        int score = OpenInterval.AWAITED;
        long ageMillis = timeMillis - latestMillis;
        if (latestJson != null && ageMillis <= KNOWN_FOR.toMillis()) {
            Fingerprint latest = Json.read(latestJson, Fingerprint.class);
            boolean matched = ageMillis <= settings.beforeMillis();
            match = FingerprintMatch.of(matched ? Status.MATCHED : Status.AWAITED, latest, -ageMillis);
            score = matched ? latest.riskScore() : score;
        }
        int lowestScore = score;
        if (newest != null) {
            lowestScore = Math.min(score, newest.lowestScore());
            store(nextOpen - 1, newest);
        }
        newest = new OpenInterval(eventKey, timeMillis, timeMillis + settings.afterMillis(), score, lowestScore);
        nextOpen++;
        save();
        return match;
    }

    public void onFingerprint(Message cause, Fingerprint fingerprint, Consumer<Message> out) {
        if (latestJson == null) {
            state.wakeAt(FORGET, cause.timeMillis() + KNOWN_FOR.toMillis());
        }
        latestJson = Json.bytes(fingerprint);
        latestMillis = cause.timeMillis();
        removeClosedBy(latestMillis - 1, closed -> {});
        revise(cause, fingerprint, out);
        save();
    }

    public void freeClosed(long timeMillis) {
        removeClosedBy(timeMillis - 1, closed -> {});
        save();
    }

    /** For a {@link #CLOSE} timer. */
    public void close(long timeMillis, Consumer<Message> out) {
        removeClosedBy(
                timeMillis,
                closed -> out.accept(new Message(
                        Stop.GATHERING, closed.eventKey(), timeMillis, LAST_RANK, 0, 0, new Body.Closed())));
        save();
    }

    /** One timer serves any number of fingerprints: it is set again if a newer one came. */
    public void forget(long timeMillis) {
        long dueMillis = latestMillis + KNOWN_FOR.toMillis();
        if (dueMillis > timeMillis) {
            state.wakeAt(FORGET, dueMillis);
        } else {
            latestJson = null;
            save();
        }
    }

    /** Just after the bound was shortened, a closed interval may stay behind an older one. It matches no longer. */
    private void removeClosedBy(long timeMillis, Consumer<OpenInterval> removed) {
        for (; firstOpen < nextOpen; firstOpen++) {
            OpenInterval open = interval(firstOpen);
            if (open.closesAtMillis() > timeMillis) {
                return;
            }
            if (isNewest(firstOpen)) {
                newest = null;
            } else {
                state.remove(INTERVAL_PREFIX + firstOpen);
            }
            removed.accept(open);
        }
    }

    private void revise(Message cause, Fingerprint fingerprint, Consumer<Message> out) {
        int score = fingerprint.riskScore();
        for (long place = nextOpen - 1; place >= firstOpen; place--) {
            OpenInterval open = interval(place);
            if (open.lowestScore() >= score) {
                return;
            }
            boolean revises = open.score() < score && cause.timeMillis() <= open.closesAtMillis();
            if (revises) {
                FingerprintMatch match =
                        FingerprintMatch.of(Status.MATCHED, fingerprint, cause.timeMillis() - open.timeMillis());
                out.accept(cause.then(Stop.GATHERING, open.eventKey(), new Body.Rematched(match)));
            }
            put(
                    place,
                    new OpenInterval(
                            open.eventKey(),
                            open.timeMillis(),
                            open.closesAtMillis(),
                            revises ? score : open.score(),
                            score));
        }
    }

    private OpenInterval interval(long place) {
        return isNewest(place)
                ? requireNonNull(newest)
                : OpenInterval.read(new Decoder(requireNonNull(state.get(INTERVAL_PREFIX + place))));
    }

    private boolean isNewest(long place) {
        return place == nextOpen - 1;
    }

    private void put(long place, OpenInterval open) {
        if (isNewest(place)) {
            newest = open;
        } else {
            store(place, open);
        }
    }

    private void store(long place, OpenInterval open) {
        state.put(INTERVAL_PREFIX + place, open.write(new Encoder()).done());
    }

    private void save() {
        if (latestJson == null && firstOpen == nextOpen) {
            part.set(null);
            return;
        }
        Encoder out = new Encoder()
                .bytes(latestJson)
                .number(latestMillis)
                .number(firstOpen)
                .number(nextOpen);
        part.set((newest == null ? out : newest.write(out)).done());
    }
}
