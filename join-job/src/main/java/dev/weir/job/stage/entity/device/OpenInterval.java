package dev.weir.job.stage.entity.device;

import dev.weir.job.runtime.state.Decoder;
import dev.weir.job.runtime.state.Encoder;

/**
 * An event whose interval a later fingerprint may still fall in.
 *
 * @param score of the matched fingerprint, or {@link #AWAITED}
 * @param lowestScore at most the score of this and every older open interval
 */
record OpenInterval(String eventKey, long closesAtMillis, int score, int lowestScore) {
    /** Below every real score, so that any fingerprint revises. */
    static final int AWAITED = -1;

    static OpenInterval read(Decoder in) {
        return new OpenInterval(in.text(), in.number(), in.integer(), in.integer());
    }

    Encoder write(Encoder out) {
        return out.text(eventKey).number(closesAtMillis).number(score).number(lowestScore);
    }
}
