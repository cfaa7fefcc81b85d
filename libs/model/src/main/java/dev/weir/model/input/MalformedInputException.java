package dev.weir.model.input;

/** Input that cannot be used at all, such as a body that is no JSON. The message says why. */
public final class MalformedInputException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public MalformedInputException(String message) {
        super(message, null, false, false);
    }
}
