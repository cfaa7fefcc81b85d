package dev.weir.kit.auth;

import dev.weir.kit.http.ProblemException;
import dev.weir.kit.http.ProblemMapper;
import io.quarkus.security.ForbiddenException;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.Response;
import java.lang.reflect.AnnotatedElement;
import java.util.stream.Stream;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;

/** Tells a caller with the wrong role which one the call needs. */
public class WrongRoleMapper {
    @ServerExceptionMapper(ForbiddenException.class)
    public Response refuse(ResourceInfo resource) {
        String detail = Stream.<AnnotatedElement>of(resource.getResourceMethod(), resource.getResourceClass())
                .flatMap(element -> Stream.ofNullable(element.getAnnotation(RolesAllowed.class)))
                .findFirst()
                .map(allowed -> "this call needs a key with the role " + String.join(" or ", allowed.value()))
                .orElse("no key may make this call");
        return new ProblemMapper().toResponse(ProblemException.forbidden("Authorization", detail));
    }
}
