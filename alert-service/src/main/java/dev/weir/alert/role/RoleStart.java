package dev.weir.alert.role;

import dev.weir.alert.role.RoleSettings.InstanceRole;
import dev.weir.kit.http.ProblemException;
import io.quarkus.runtime.StartupEvent;
import io.quarkus.vertx.http.runtime.filters.Filters;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Singleton;
import java.util.regex.Pattern;

/** Starts the parts of this instance's role. The other beans are made at their first use, which the role prevents. */
@Singleton
class RoleStart {
    /** Before any other filter, so that a refused call makes no bean and reads no body. */
    private static final int PRIORITY = 1_000;

    private static final Pattern OPERATIONS = Pattern.compile("/q/(health|metrics)(/.*)?");

    private final InstanceRole role;

    RoleStart(RoleSettings settings) {
        this.role = settings.role();
    }

    void start(@Observes StartupEvent event, Instance<ConsolePart> consoleParts, Instance<DecidePart> decideParts) {
        if (role.servesConsole()) {
            consoleParts.forEach(made -> {});
        }
        if (role.decides()) {
            decideParts.forEach(made -> {});
        }
    }

    void register(@Observes Filters filters) {
        if (!role.servesConsole()) {
            filters.register(RoleStart::onlyOperations, PRIORITY);
        }
    }

    private static void onlyOperations(RoutingContext http) {
        if (OPERATIONS.matcher(http.normalizedPath()).matches()) {
            http.next();
            return;
        }
        http.request().resume();
        new ProblemException(
                        404,
                        "unknown_path",
                        null,
                        "this instance only decides; call one whose WEIR_ALERT_ROLE is console or all")
                .send(http.response());
    }
}
