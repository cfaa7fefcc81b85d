package dev.weir.job.device;

import static java.util.Objects.requireNonNull;

import dev.weir.job.message.Body;
import dev.weir.job.message.Message;
import dev.weir.job.message.Stop;
import dev.weir.job.state.Decoder;
import dev.weir.job.state.Encoder;
import dev.weir.job.state.KeyState;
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
 * <p>The state is one fingerprint, freed after {@link #KNOWN_FOR}, and a queue of open intervals, each freed when it
 * closes. A fingerprint walks that queue from its newest end, and only as far as it may revise.
 */
public final class DeviceJoin {
    public static final String CLOSE = "close";
    public static final String FORGET = "forget";
    public static final Duration KNOWN_FOR = Duration.ofDays(30);

    private static final String NAME = "device";
    private static final String INTERVAL_PREFIX = "i";
    /** Places a close after the fingerprints of its millisecond. */
    private static final int LAST_RANK = Integer.MAX_VALUE;

    private final KeyState state;
    private byte @Nullable [] latestJson;
    private long latestMillis;
    private long firstOpen;
    private long nextOpen;
    /** Kept here, as most devices have only one. The older ones are values of their own. */
    private @Nullable OpenInterval newest;

    public DeviceJoin(KeyState state) {
        this.state = state;
        byte[] stored = state.get(NAME);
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
        long closesAtMillis = timeMillis + settings.afterMillis();
        newest = new OpenInterval(eventKey, timeMillis, closesAtMillis, score, lowestScore);
        nextOpen++;
        state.wakeAt(CLOSE, closesAtMillis);
        save();
        return match;
    }

    public void onFingerprint(Message cause, Fingerprint fingerprint, Consumer<Message> out) {
        if (latestJson == null) {
            state.wakeAt(FORGET, cause.timeMillis() + KNOWN_FOR.toMillis());
        }
        latestJson = Json.bytes(fingerprint);
        latestMillis = cause.timeMillis();
        revise(cause, fingerprint, out);
        save();
    }

    /** Just after the bound was shortened, an interval may close late, behind an older one. It matches no longer. */
    public void close(long timeMillis, Consumer<Message> out) {
        for (; firstOpen < nextOpen; firstOpen++) {
            OpenInterval open = interval(firstOpen);
            if (open.closesAtMillis() > timeMillis) {
                break;
            }
            if (isNewest(firstOpen)) {
                newest = null;
            } else {
                state.remove(INTERVAL_PREFIX + firstOpen);
            }
            Body closed = new Body.Closed(open.score() == OpenInterval.AWAITED);
            out.accept(new Message(Stop.GATHERING, open.eventKey(), timeMillis, LAST_RANK, 0, 0, closed));
        }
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
            state.remove(NAME);
            return;
        }
        Encoder out = new Encoder()
                .bytes(latestJson)
                .number(latestMillis)
                .number(firstOpen)
                .number(nextOpen);
        state.put(NAME, (newest == null ? out : newest.write(out)).done());
    }
}
