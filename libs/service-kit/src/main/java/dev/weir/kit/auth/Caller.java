package dev.weir.kit.auth;

import static java.util.Objects.requireNonNull;

import io.vertx.ext.web.RoutingContext;

/**
 * Whose key a request carried.
 *
 * @param name the key's name, which records give as their actor
 * @param keyHash tells this key from a later one of the same name
 */
public record Caller(String name, Role role, String keyHash) {
    private static final String ATTRIBUTE = Caller.class.getName();

    public static Caller of(RoutingContext http) {
        return requireNonNull(http.get(ATTRIBUTE), "only a method with @Allow has a caller");
    }

    void attachTo(RoutingContext http) {
        http.put(ATTRIBUTE, this);
    }

    @Override
    public String toString() {
        return name;
    }
}
