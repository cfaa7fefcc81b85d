package dev.weir.ingest.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.kit.http.ProblemException;
import dev.weir.model.input.Fields;
import dev.weir.model.input.InvalidInputException;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;

/**
 * Reads an identifier from the end of a path as it was sent. The router's own parameters fold "a//b" into "a/b" and cut
 * "a;b" down to "a", and either would name somebody else's payment.
 */
public final class PathTail {
    private PathTail() {}

    public static String after(String prefix, String rawPath, String field) {
        int start = rawPath.indexOf(prefix);
        if (start < 0) {
            throw ProblemException.notFound("no such path; /q/openapi lists the calls");
        }
        // The server gives one character for each byte. In a path, a plus is no space.
        String tail = rawPath.substring(start + prefix.length()).replace("+", "%2B");
        ByteBuffer bytes = ISO_8859_1.encode(URLDecoder.decode(tail, ISO_8859_1));
        try {
            return Fields.identifier(field, UTF_8.newDecoder().decode(bytes).toString());
        } catch (CharacterCodingException e) {
            throw new InvalidInputException(field, "must be percent-encoded UTF-8");
        }
    }
}
