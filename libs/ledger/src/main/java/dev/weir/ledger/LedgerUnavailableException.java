package dev.weir.ledger;

/** The ledger is down, slow, full or behind. Trying again later may work. The message holds no data and no password. */
public final class LedgerUnavailableException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public LedgerUnavailableException(String message) {
        super(message, null, false, false);
    }
}
