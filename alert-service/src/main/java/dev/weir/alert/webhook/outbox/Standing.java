package dev.weir.alert.webhook.outbox;

/** How an endpoint's latest attempt went. Each standing has its own share of a round, so the dead crowd nobody out. */
enum Standing {
    ANSWERING(500),
    UNTRIED(250),
    FAILING(64);

    /** For all endpoints of this standing together. */
    final int requestsPerRound;

    Standing(int requestsPerRound) {
        this.requestsPerRound = requestsPerRound;
    }
}
