package dev.weir.kit.http;

import dev.weir.model.input.InvalidInputException;
import dev.weir.model.input.MalformedInputException;
import dev.weir.model.input.UnavailableException;
import io.vertx.core.http.HttpClosedException;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import jakarta.ws.rs.ext.Provider;
import java.util.concurrent.CompletionException;
import org.jboss.logging.Logger;

/** Turns every failure of a request into a problem reply. */
@Provider
public class ProblemMapper implements ExceptionMapper<Throwable> {
    private static final Logger LOG = Logger.getLogger(ProblemMapper.class);

    @Override
    public Response toResponse(Throwable failure) {
        ProblemException problem = problemOf(failure);
        Response.ResponseBuilder reply = Response.status(problem.status()).entity(problem.body());
        problem.headers().forEach(reply::header);
        return reply.build();
    }

    static ProblemException problemOf(Throwable failure) {
        if (failure instanceof CompletionException && failure.getCause() != null) {
            return problemOf(failure.getCause());
        }
        if (failure instanceof ProblemException problem) {
            return problem;
        }
        if (failure instanceof InvalidInputException invalid) {
            return new ProblemException(422, "invalid_field", invalid.field(), String.valueOf(invalid.getMessage()));
        }
        if (failure instanceof UnavailableException away) {
            return ProblemException.unavailable(away.code(), String.valueOf(away.getMessage()));
        }
        if (failure instanceof MalformedInputException) {
            return new ProblemException(400, "malformed_body", "body", String.valueOf(failure.getMessage()));
        }

        if (failure instanceof HttpClosedException) {
            return new ProblemException(400, "malformed_body", "body", "the connection closed before the body ended");
        }
        if (failure instanceof WebApplicationException web && web.getResponse().getStatus() < 500) {
            return refusal(web.getResponse().getStatus());
        }
        // The request's URI stays out of the log: it may hold a key or a card number.
        LOG.error("A request failed unexpectedly", failure);
        return new ProblemException(500, "internal_error", null, "Weir failed; the service's log has the cause");
    }

    /** The framework's own messages may quote the request, so they are not passed on. */
    private static ProblemException refusal(int status) {
        return switch (status) {
            case 404 -> new ProblemException(404, "unknown_path", null, "no such path; /q/openapi lists the calls");
            case 405 -> new ProblemException(405, "method_not_allowed", null, "this path does not take this method");
            case 406 -> new ProblemException(406, "not_acceptable", "Accept", "Accept rules out this call's reply");
            case 415 ->
                new ProblemException(
                        415, "unsupported_media_type", "Content-Type", "Content-Type is not one that this call takes");
            default -> new ProblemException(status, "bad_request", null, "the request cannot be read");
        };
    }
}
