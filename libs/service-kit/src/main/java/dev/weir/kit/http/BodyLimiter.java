package dev.weir.kit.http;

import jakarta.annotation.Priority;
import jakarta.ws.rs.Priorities;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.container.DynamicFeature;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.FeatureContext;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MultivaluedMap;
import jakarta.ws.rs.ext.Provider;
import jakarta.ws.rs.ext.ReaderInterceptor;
import jakarta.ws.rs.ext.ReaderInterceptorContext;
import java.io.ByteArrayInputStream;
import java.io.IOException;

/** Holds each resource method to its {@link BodyLimit}. */
@Provider
public class BodyLimiter implements DynamicFeature {
    @Override
    public void configure(ResourceInfo resource, FeatureContext method) {
        BodyLimit stated = resource.getResourceMethod().getAnnotation(BodyLimit.class);
        int limitBytes = stated == null ? BodyLimit.DEFAULT_BYTES : stated.value();
        method.register(new DeclaredLength(limitBytes));
        method.register(new ActualLength(limitBytes));
    }

    /** Refuses before any of the body is read, but after the key is checked. */
    @Priority(Priorities.ENTITY_CODER)
    private record DeclaredLength(int limitBytes) implements ContainerRequestFilter {
        @Override
        public void filter(ContainerRequestContext request) {
            if (request.getLength() > limitBytes) {
                throw ProblemException.tooLarge(limitBytes);
            }
        }
    }

    /** A chunked body declares no length. */
    private record ActualLength(int limitBytes) implements ReaderInterceptor {
        @Override
        public Object aroundReadFrom(ReaderInterceptorContext reading) throws IOException {
            MultivaluedMap<String, String> headers = reading.getHeaders();
            if (headers.containsKey(HttpHeaders.CONTENT_LENGTH) && !headers.containsKey("Transfer-Encoding")) {
                return reading.proceed();
            }
            byte[] body = reading.getInputStream().readNBytes(limitBytes + 1);
            if (body.length > limitBytes) {
                throw ProblemException.tooLarge(limitBytes);
            }
            reading.setInputStream(new ByteArrayInputStream(body));
            return reading.proceed();
        }
    }
}
