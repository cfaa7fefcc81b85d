package dev.weir.ledger.index;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongPredicate;

/**
 * The event at this place has, or once had, this term.
 *
 * @param owner a short hash of the event's merchant, so that a search passes over other merchants' events without reading
 *     them. It is stored in bits that the time does not need.
 */
public record Posting(long term, Place place, int owner) {
    private static final int BYTES = 3 * Long.BYTES;
    private static final int OWNER_BITS = 20;
    private static final int OWNER_MASK = (1 << OWNER_BITS) - 1;

    /** Like a term, it may collide, so whoever finds an event by it checks the event itself. */
    public static int ownerOf(String merchantId) {
        return merchantId.isEmpty() ? 0 : (int) Terms.hash(merchantId) & OWNER_MASK;
    }

    static byte[] pack(List<Posting> postings) {
        ByteBuffer block = ByteBuffer.allocate(BYTES * postings.size());
        postings.forEach(one -> block.putLong(one.term)
                .putLong((one.place.timeMillis() << OWNER_BITS) | one.owner)
                .putLong(one.place.ref()));
        return block.array();
    }

    static void unpack(byte[] packed, LongPredicate wanted, Consumer<Posting> out) {
        ByteBuffer block = ByteBuffer.wrap(packed);
        for (int at = 0; at < packed.length; at += BYTES) {
            long term = block.getLong(at);
            if (wanted.test(term)) {
                long timeAndOwner = block.getLong(at + Long.BYTES);
                Place place = new Place(timeAndOwner >> OWNER_BITS, block.getLong(at + 2 * Long.BYTES));
                out.accept(new Posting(term, place, (int) timeAndOwner & OWNER_MASK));
            }
        }
    }
}
