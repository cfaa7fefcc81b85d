package dev.weir.alert.role;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;

/** Which half of alert-service an instance runs. */
@ConfigMapping(prefix = "weir.alert")
public interface RoleSettings {
    @WithDefault("all")
    InstanceRole role();

    enum InstanceRole {
        ALL,
        /** Makes verdicts and hands them to the waiting calls. */
        DECIDE,
        /** Serves the API and the console, and sends webhooks. */
        CONSOLE;

        public boolean decides() {
            return this != CONSOLE;
        }

        boolean servesConsole() {
            return this != DECIDE;
        }
    }
}
