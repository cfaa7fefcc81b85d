package dev.weir.kit.auth;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The roles, besides admin, that may call a resource method. With neither this nor {@link Open}, nobody may. */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface Allow {
    Role[] value();

    /** Also takes the key as {@code ?key=}, for beacons, which cannot set a header. */
    boolean keyInQuery() default false;
}
