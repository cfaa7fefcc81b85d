package dev.weir.index.recent;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import dev.weir.model.decision.Decision;
import dev.weir.model.erasure.Redaction;
import dev.weir.model.event.Event;
import dev.weir.model.event.EventKey;
import dev.weir.model.json.Json;
import java.time.Instant;
import java.util.Arrays;

/** One revision, with its JSON exactly as the log has it, so that a reply needs no parsing. */
@SuppressWarnings("ArrayRecordComponent") // Nobody changes it or compares it.
public record StoredDecision(EventKey key, String contentHash, byte[] json) {
    /** However much a decision leaves out for its size, it has a payment's event whole. */
    public record Head(Event event, Instant time) {}

    public Decision decision() {
        return Json.read(json, Decision.class);
    }

    /** An erased event has no hash any more, so only the job can tell its retry from a conflict. */
    public boolean mayHaveContent(String otherHash) {
        return contentHash.equals(otherHash) || contentHash.equals(Redaction.ERASED_HASH);
    }

    /** Cheaper than the whole decision. */
    public Head head() {
        return Json.read(json, Head.class);
    }

    /** With the fields of another JSON object after its own. */
    public StoredDecision withFields(byte[] object) {
        if (object.length <= "{}".length()) {
            return this;
        }
        byte[] joined = Bytes.concat(Arrays.copyOf(json, json.length - 1), object);
        joined[json.length - 1] = ',';
        return new StoredDecision(key, contentHash, joined);
    }

    /**
     * One line of fields apart by tabs, then the JSON. An identifier holds no control character. During an upgrade the
     * instances of both releases share a channel, and the earlier ones expect the three numbers.
     */
    byte[] frame(int revision) {
        String line = key.type() + "\t" + key.id() + "\t" + revision + "\t" + contentHash + "\t0\t0\n";
        return Bytes.concat(line.getBytes(UTF_8), json);
    }

    static StoredDecision fromFrame(byte[] frame) {
        int end = Bytes.indexOf(frame, (byte) '\n');
        String[] fields = new String(frame, 0, end, UTF_8).split("\t", -1);
        return new StoredDecision(
                new EventKey(fields[0], fields[1]), fields[3], Arrays.copyOfRange(frame, end + 1, frame.length));
    }
}
