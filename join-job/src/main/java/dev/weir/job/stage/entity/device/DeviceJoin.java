package dev.weir.job.stage.entity.device;

import static java.util.Objects.requireNonNull;

import dev.weir.job.runtime.message.Body;
import dev.weir.job.runtime.message.Message;
import dev.weir.job.runtime.message.StageName;
import dev.weir.job.runtime.state.Decoder;
import dev.weir.job.runtime.state.Encoder;
import dev.weir.job.runtime.state.KeyState;
import dev.weir.job.runtime.state.Part;
import dev.weir.model.fingerprint.Fingerprint;
import dev.weir.model.fingerprint.FingerprintMatch;
import dev.weir.model.fingerprint.FingerprintMatch.Status;
import dev.weir.model.log.JoinSettings;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The left interval join, for one device. An event at t joins fingerprints in [t − before, t + after], both ends
 * included. It is answered at t with the riskiest one so far; a later one revises it, at that fingerprint's time, if it
 * was awaited or the new score is higher; and its interval closes at t + after.
 *
 * <p>The state is its {@link Reports}, freed after {@link #KNOWN_FOR}, and a queue of open intervals, which a fingerprint
 * walks from its newest end, and only as far as it may revise. The close is kept with the event's facts, so it costs no
 * trip here: a closed interval is freed by the device's next input, or at the latest with its history.
 */
public final class DeviceJoin {
    public static final String FORGET = "forget";
    public static final String FREE = "free";
    public static final Duration KNOWN_FOR = Duration.ofDays(30);

    private static final String INTERVAL_PREFIX = "i";

    private final KeyState state;
    private final Part part;
    private final Reports reports = new Reports();
    /** The time of the timer, while there are reports. */
    private long forgetAtMillis;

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
            reports.read(in);
            forgetAtMillis = reports.isEmpty() ? 0 : reports.knownUntilMillis() - in.number();
            firstOpen = in.number();
            nextOpen = in.number();
            newest = firstOpen == nextOpen ? null : OpenInterval.read(in);
        }
    }

    public FingerprintMatch onEvent(String eventKey, long timeMillis, long beforeMillis, long closesAtMillis) {
        removeClosedBefore(timeMillis);
        FingerprintMatch match = reports.matchAt(timeMillis, beforeMillis);
        int score = match.status() == Status.MATCHED ? requireNonNull(match.riskScore()) : OpenInterval.AWAITED;
        int lowestScore = score;
        if (newest != null) {
            lowestScore = Math.min(score, newest.lowestScore());
            store(nextOpen - 1, newest);
        }
        newest = new OpenInterval(eventKey, closesAtMillis, score, lowestScore);
        nextOpen++;
        save();
        return match;
    }

    /** For an outcome that only inherited the device, from which no report is on its way. It opens no interval. */
    public FingerprintMatch matchForGood(long timeMillis, long beforeMillis) {
        FingerprintMatch match = reports.matchAt(timeMillis, beforeMillis);
        return match.status() == Status.AWAITED ? match.withStatus(Status.MISSING) : match;
    }

    public void onFingerprint(Message cause, Fingerprint fingerprint, Consumer<Message> out) {
        if (reports.isEmpty()) {
            forgetAt(cause.timeMillis() + KNOWN_FOR.toMillis());
        }
        reports.add(cause.timeMillis(), fingerprint);
        removeClosedBefore(cause.timeMillis());
        revise(cause, fingerprint, out);
        save();
    }

    public void freeClosed(long timeMillis) {
        removeClosedBefore(timeMillis);
        save();
    }

    /** One timer serves any number of fingerprints: it is set again if a newer one came. */
    public void forget(long timeMillis) {
        long dueMillis = reports.knownUntilMillis();
        if (dueMillis > timeMillis) {
            forgetAt(dueMillis);
        } else {
            reports.clear();
        }
        save();
    }

    /** Forgets the fingerprints. A timer's key names the device too, so none may be left for long. */
    public void erase(long timeMillis) {
        if (!reports.isEmpty()) {
            state.cancelWake(FORGET, forgetAtMillis);
            reports.clear();
        }
        freeClosed(timeMillis);
        if (newest != null) {
            // The history whose timer would free the open intervals may be gone.
            state.wakeAt(FREE, timeMillis + JoinSettings.MAX_BOUND.toMillis() + 1);
        }
    }

    private void forgetAt(long timeMillis) {
        forgetAtMillis = timeMillis;
        state.wakeAt(FORGET, timeMillis);
    }

    /** Just after the bound was shortened, a closed interval may stay behind an older one. It matches no longer. */
    private void removeClosedBefore(long timeMillis) {
        for (; firstOpen < nextOpen; firstOpen++) {
            if (interval(firstOpen).closesAtMillis() >= timeMillis) {
                return;
            }
            if (isNewest(firstOpen)) {
                newest = null;
            } else {
                state.remove(INTERVAL_PREFIX + firstOpen);
            }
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
                out.accept(cause.then(StageName.GATHERING, open.eventKey(), new Body.Rematched(fingerprint)));
            }
            put(place, new OpenInterval(open.eventKey(), open.closesAtMillis(), revises ? score : open.score(), score));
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
        if (reports.isEmpty() && firstOpen == nextOpen) {
            part.set(null);
            return;
        }
        Encoder out = reports.write(new Encoder());
        if (!reports.isEmpty()) {
            out.number(reports.knownUntilMillis() - forgetAtMillis);
        }
        out.number(firstOpen).number(nextOpen);
        part.set((newest == null ? out : newest.write(out)).done());
    }
}
