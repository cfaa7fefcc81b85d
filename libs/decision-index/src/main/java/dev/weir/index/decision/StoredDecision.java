package dev.weir.index.decision;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.index.follow.Position;
import dev.weir.model.decision.Decision;
import dev.weir.model.event.EventKey;
import dev.weir.model.json.Json;
import dev.weir.model.log.Outcome;
import dev.weir.model.log.Wire;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** One revision, with its JSON exactly as the log has it, so that a reply needs no parsing. */
public final class StoredDecision {
    private static final int HEADER_FIELDS = 6;

    private final EventKey key;
    private final int revision;
    private final String contentHash;
    private final Position position;
    private final byte[] json;

    private StoredDecision(EventKey key, int revision, String contentHash, Position position, byte[] json) {
        this.key = key;
        this.revision = revision;
        this.contentHash = contentHash;
        this.position = position;
        this.json = json;
    }

    /** The record must be the one that the outcome was read from. */
    public static StoredDecision of(Outcome.Decided decided, ConsumerRecord<String, byte[]> record) {
        Decision decision = decided.decision();
        Position position = new Position(record.partition(), record.offset());
        return new StoredDecision(
                decision.key(), decision.revision(), decided.contentHash(), position, Wire.decisionIn(record.value()));
    }

    public EventKey key() {
        return key;
    }

    public int revision() {
        return revision;
    }

    public String contentHash() {
        return contentHash;
    }

    public Position position() {
        return position;
    }

    /** The decision as users see it, in UTF-8. It is shared, so do not change it. */
    public byte[] json() {
        return json;
    }

    public Decision decision() {
        return Json.read(json, Decision.class);
    }

    /** One line of fields apart by tabs, then the JSON. An identifier holds no control character. */
    byte[] frame() {
        String line = key.type() + "\t" + key.id() + "\t" + revision + "\t" + contentHash + "\t" + position.partition()
                + "\t" + position.offset() + "\n";
        byte[] header = line.getBytes(UTF_8);
        return ByteBuffer.allocate(header.length + json.length)
                .put(header)
                .put(json)
                .array();
    }

    static StoredDecision fromFrame(byte[] frame) {
        int end = 0;
        while (frame[end] != '\n') {
            end++;
        }
        String[] fields = new String(frame, 0, end, UTF_8).split("\t", HEADER_FIELDS);
        return new StoredDecision(
                new EventKey(fields[0], fields[1]),
                Integer.parseInt(fields[2]),
                fields[3],
                new Position(Integer.parseInt(fields[4]), Long.parseLong(fields[5])),
                Arrays.copyOfRange(frame, end + 1, frame.length));
    }
}
