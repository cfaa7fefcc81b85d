package dev.weir.ledger.index;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongPredicate;

/** The event at this place has, or once had, this term. */
public record Posting(long term, Place place) {
    private static final int BYTES = 3 * Long.BYTES;

    static byte[] pack(List<Posting> postings) {
        ByteBuffer block = ByteBuffer.allocate(BYTES * postings.size());
        postings.forEach(
                one -> block.putLong(one.term).putLong(one.place.timeMillis()).putLong(one.place.ref()));
        return block.array();
    }

    static void unpack(byte[] packed, LongPredicate wanted, Consumer<Posting> out) {
        ByteBuffer block = ByteBuffer.wrap(packed);
        for (int at = 0; at < packed.length; at += BYTES) {
            long term = block.getLong(at);
            if (wanted.test(term)) {
                out.accept(new Posting(
                        term, new Place(block.getLong(at + Long.BYTES), block.getLong(at + 2 * Long.BYTES))));
            }
        }
    }
}
