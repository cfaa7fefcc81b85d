package dev.weir.ledger.review;

/**
 * How far the reviews had come when somebody looked. What lies beyond it, they have not seen.
 *
 * @param action the offset of the latest action on the control topic
 * @param arrival that of the latest {@link Review}
 */
public record Seen(long action, long arrival) {
    /** Whether the alert was there already. */
    public boolean includes(Review alert) {
        return alert.arrival() <= arrival;
    }
}
