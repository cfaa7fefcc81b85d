package dev.weir.ledger.follow;

/** What a {@link Projection} read from a record, with the record's place and the broker's time. */
public record Located<T>(T value, String topic, int partition, long offset, long timeMillis) {
    public <U> Located<U> with(U other) {
        return new Located<>(other, topic, partition, offset, timeMillis);
    }
}
