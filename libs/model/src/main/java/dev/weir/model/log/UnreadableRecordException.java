package dev.weir.model.log;

/** A record that belongs on the dead-letter topic. The message is safe to log: it quotes nothing from the record. */
public final class UnreadableRecordException extends Exception {
    private static final long serialVersionUID = 1L;

    public UnreadableRecordException(String cause) {
        super(cause, null, false, false);
    }
}
