package dev.weir.kit.auth;

import dev.weir.kit.http.ProblemException;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Who may call one resource method. */
record Access(boolean open, Set<Role> roles, boolean keyInQuery) {

    /** The method's annotation counts before its class's. */
    static Access to(Method method) {
        for (AnnotatedElement element : List.<AnnotatedElement>of(method, method.getDeclaringClass())) {
            Allow allow = element.getAnnotation(Allow.class);
            if (allow != null) {
                return new Access(false, EnumSet.of(Role.ADMIN, allow.value()), allow.keyInQuery());
            }
            if (element.isAnnotationPresent(Open.class)) {
                return new Access(true, Set.of(), false);
            }
        }
        return new Access(false, Set.of(), false);
    }

    void admit(Role role) {
        if (!roles.contains(role)) {
            String wanted = roles.stream().map(Role::jsonName).collect(Collectors.joining(" or "));
            throw ProblemException.forbidden(
                    "Authorization",
                    roles.isEmpty()
                            ? "no key may make this call"
                            : "this call needs the role %s, and the key has the role %s".formatted(wanted, role));
        }
    }
}
