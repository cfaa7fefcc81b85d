package dev.weir.model.event;

/** Names one event: an id is unique within its type. */
public record EventKey(String type, String id) {
    /** The key in Kafka, Redis and job state. A type holds no slash, so it is unambiguous. */
    public String text() {
        return type + "/" + id;
    }
}
