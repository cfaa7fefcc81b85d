package dev.weir.backtest.rows;

import dev.weir.model.input.InvalidInputException;
import java.util.Locale;

/** What an event turned out to be. */
public enum Label {
    FRAUD,
    LEGITIMATE,
    UNLABELLED;

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    static Label parse(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "1", "1.0", "1,0", "true", "t", "yes", "y", "fraud", "fraudulent", "chargeback" -> FRAUD;
            case "0", "0.0", "0,0", "false", "f", "no", "n", "legit", "legitimate", "genuine" -> LEGITIMATE;
            case "not fraud", "not_fraud", "non-fraud" -> LEGITIMATE;
            case "unknown", "unlabelled", "unlabeled" -> UNLABELLED;
            default ->
                throw new InvalidInputException(
                        "label", "must be true, 1, yes or fraud; or false, 0, no or legitimate; or empty");
        };
    }
}
