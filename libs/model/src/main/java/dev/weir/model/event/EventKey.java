package dev.weir.model.event;

import dev.weir.model.input.Fields;

/** Names one event: an id is unique within its type. */
public record EventKey(String type, String id) {
    /** From a path or a body, in normal form. */
    public static EventKey of(String type, String id) {
        return new EventKey(NormalForms.type(type), Fields.identifier("id", id));
    }

    /** The key in Kafka, Redis and job state. A type holds no slash, so it is unambiguous. */
    public String text() {
        return type + "/" + id;
    }
}
