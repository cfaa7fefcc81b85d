package dev.weir.stack.shop;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import org.jspecify.annotations.Nullable;

/**
 * An order, and what Weir and the buyer's bank have said of it so far.
 *
 * @param decision the latest revision; a missing node until there is one
 * @param authenticated whether the buyer passed 3-D Secure; null until they have tried
 * @param failure why the order can get no decision
 */
record Order(
        Checkout checkout,
        JsonNode decision,
        @Nullable Boolean authenticated,
        @Nullable String failure) {
    enum State {
        /** The payment is authorised, but not captured until Weir has decided. */
        PENDING,
        /** The buyer must pass 3-D Secure first. */
        CHALLENGED,
        /** Not captured until an analyst has resolved it. */
        HELD,
        ACCEPTED,
        DECLINED,
        /** Any authorisation is voided. */
        CANCELLED
    }

    static Order of(Checkout checkout) {
        return new Order(checkout, MissingNode.getInstance(), null, null);
    }

    Order decided(JsonNode latest) {
        return new Order(checkout, latest, authenticated, failure);
    }

    /** The bank is asked once. */
    Order afterChallenge(boolean passed) {
        return state() == State.CHALLENGED ? new Order(checkout, decision, passed, failure) : this;
    }

    /** An order that has a decision keeps it. */
    Order cancelledIfPending(String why) {
        return state() == State.PENDING ? new Order(checkout, decision, authenticated, why) : this;
    }

    State state() {
        if (decision.isMissingNode()) {
            return failure == null ? State.PENDING : State.CANCELLED;
        }
        String verdict = decision.path("verdict").asText();
        String resolution = decision.at("/resolution/status").asText();
        if (verdict.equals("block") || resolution.equals("fraud") || Boolean.FALSE.equals(authenticated)) {
            return State.DECLINED;
        }
        if (authenticated == null && asksFor("request_3ds")) {
            return State.CHALLENGED;
        }
        return verdict.equals("allow") || resolution.equals("legitimate") ? State.ACCEPTED : State.HELD;
    }

    /** Whether the order cannot go on without news from Weir: a first decision, or the end of a review. */
    boolean waitsForWeir() {
        boolean inReview = decision.path("verdict").asText().equals("review") && !decision.has("resolution");
        return state() == State.PENDING || (inReview && state() != State.DECLINED);
    }

    /** An action that the shop does not know is passed over. */
    private boolean asksFor(String action) {
        return decision.path("actions")
                .valueStream()
                .anyMatch(asked -> asked.asText().equals(action));
    }
}
