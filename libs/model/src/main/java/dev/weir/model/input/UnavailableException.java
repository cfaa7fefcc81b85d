package dev.weir.model.input;

/** The input is fine, but a store cannot serve it now. The message is safe to show. */
public class UnavailableException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String code;

    protected UnavailableException(String code, String message) {
        super(message, null, false, false);
        this.code = code;
    }

    public String code() {
        return code;
    }
}
