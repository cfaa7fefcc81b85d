package dev.weir.model.input;

/** A wrong or unknown field. The message never repeats the value, which may be a card number. */
public final class InvalidInputException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String field;
    private final String problem;

    /** The two read as one sentence: "amount" and "must not be negative". */
    public InvalidInputException(String field, String problem) {
        super(field + " " + problem, null, false, false);
        this.field = field;
        this.problem = problem;
    }

    public String field() {
        return field;
    }

    public String problem() {
        return problem;
    }

    /** The same problem inside a larger document, such as "[3]" of an array. */
    public InvalidInputException under(String parent) {
        return new InvalidInputException(parent + "." + field, problem);
    }
}
