package dev.weir.kit.auth;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Opens a resource method, or all of a class, to callers who are limited to some merchants. It is a promise that the
 * route shows and changes only what {@link Caller#scope} covers. {@link ScopeGuard} refuses them every other route.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
public @interface KnowsScopes {}
