package dev.weir.model.log;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;

/**
 * A record that could not be read. It holds the record's place and not its content, which stays at that place.
 *
 * @param reader the part of Weir that met it
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = Wire.KIND)
@JsonTypeName("dead-letter.v1")
public record DeadLetter(String topic, int partition, long offset, String reader, String cause) {
    /** The same for every copy of one dead letter. */
    public String key() {
        return topic + "/" + partition + "/" + offset;
    }
}
