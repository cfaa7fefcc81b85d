package dev.weir.ledger;

import dev.weir.model.input.UnavailableException;

/** The ledger is down, slow, full or behind. Trying again later may work. The message holds no data and no password. */
public final class LedgerUnavailableException extends UnavailableException {
    private static final long serialVersionUID = 1L;

    public LedgerUnavailableException(String message) {
        super("ledger_unavailable", message);
    }
}
