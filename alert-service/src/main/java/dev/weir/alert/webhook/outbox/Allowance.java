package dev.weir.alert.webhook.outbox;

/**
 * Bounds the sockets and the memory that the requests of all endpoints take together. An endpoint's first request needs
 * no shared socket, and half of what is shared is kept for endpoints that answer, so those that hang hold up no other.
 */
final class Allowance {
    static final int MAX_FURTHER_REQUESTS = 1_024;
    private static final long MAX_BODY_CHARS = 32 << 20;

    private int requests;
    private int furtherRequests;
    private long bodyChars;

    /** Here and below, {@code others} counts the endpoint's other requests that are on their way. */
    boolean permits(Standing standing, int others) {
        int part = standing == Standing.ANSWERING ? 1 : 2;
        return bodyChars < MAX_BODY_CHARS / part && (others == 0 || furtherRequests < MAX_FURTHER_REQUESTS / part);
    }

    void take(int others, int chars) {
        requests++;
        furtherRequests += others == 0 ? 0 : 1;
        bodyChars += chars;
    }

    void giveBack(int others, int chars) {
        requests--;
        furtherRequests -= others == 0 ? 0 : 1;
        bodyChars -= chars;
    }

    boolean isInUse() {
        return requests > 0;
    }
}
