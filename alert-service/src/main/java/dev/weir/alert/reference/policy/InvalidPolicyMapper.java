package dev.weir.alert.reference.policy;

import dev.weir.kit.http.ProblemException;
import dev.weir.kit.http.ProblemMapper;
import dev.weir.policy.InvalidPolicyException;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import jakarta.ws.rs.ext.Provider;

/** Answers an invalid policy with 422 and each problem's rule and line. */
@Provider
public class InvalidPolicyMapper implements ExceptionMapper<InvalidPolicyException> {
    @Override
    public Response toResponse(InvalidPolicyException invalid) {
        ProblemException problem =
                new ProblemException(422, "invalid_policy", "body", String.valueOf(invalid.getMessage()));
        return new ProblemMapper().toResponse(problem.with("problems", invalid.problems()));
    }
}
