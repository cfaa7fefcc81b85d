package dev.weir.job.stage.list;

import dev.weir.job.runtime.state.Decoder;
import dev.weir.job.runtime.state.Encoder;
import dev.weir.model.event.Field;
import dev.weir.model.list.ListEntry;
import dev.weir.model.list.ListKey;
import dev.weir.model.log.Input;

/** What the job keeps of a list entry. */
record Listing(ListKey key, long fromMillis, long untilMillis) {
    static final long NEVER = Long.MAX_VALUE;

    static Listing of(Input.ListEntryWritten written) {
        ListEntry entry = written.entry();
        return new Listing(
                written.key(),
                entry.validFrom() == null ? Long.MIN_VALUE : entry.validFrom().toEpochMilli(),
                entry.validUntil() == null ? NEVER : entry.validUntil().toEpochMilli());
    }

    static Listing read(Decoder in) {
        ListKey key = new ListKey(in.text(), Field.fromString(in.text()), in.text(), in.optionalText());
        return new Listing(key, in.number(), in.number());
    }

    Encoder write(Encoder out) {
        return out.text(key.list())
                .text(key.field().jsonName())
                .text(key.value())
                .text(key.merchantId())
                .number(fromMillis)
                .number(untilMillis);
    }

    boolean matchesAt(long timeMillis) {
        return fromMillis <= timeMillis && timeMillis < untilMillis;
    }
}
