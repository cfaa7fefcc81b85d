package dev.weir.cli;

/** The user gave something wrong. The message says what and how to mend it, and the command exits with 2. */
public final class BadInputException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public BadInputException(String message) {
        super(message, null, false, false);
    }
}
