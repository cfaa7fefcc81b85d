package dev.weir.alert.reference.settings;

import dev.weir.alert.admin.audit.AuditArea;
import dev.weir.alert.admin.audit.AuditLine;
import dev.weir.alert.index.Stored;
import dev.weir.alert.reference.ReferencePart;
import dev.weir.index.follow.Located;
import dev.weir.index.redis.Commands;
import dev.weir.index.redis.RedisKeys;
import dev.weir.index.redis.RedisStore;
import dev.weir.model.json.Json;
import dev.weir.model.log.Input;
import dev.weir.model.log.JoinSettings;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The settings that the log holds, which are the ones in force. */
@Singleton
public final class LoggedSettings implements ReferencePart {
    private final RedisStore redis;

    LoggedSettings(RedisStore redis) {
        this.redis = redis;
    }

    public Optional<JoinSettings> find() {
        return Stored.one(redis.call("GET", RedisKeys.SETTINGS), JoinSettings.class);
    }

    public Duration history() {
        return Duration.ofMillis(find().orElse(JoinSettings.INITIAL).historyMillis());
    }

    @Override
    public void apply(List<Located<Input>> batch, Commands out) {
        for (Located<Input> record : batch) {
            if (record.value() instanceof Input.SettingsChanged changed) {
                JoinSettings settings = changed.settings();
                out.add("SET", RedisKeys.SETTINGS, Json.bytes(settings));
                out.add("SET", RedisKeys.HISTORY_MILLIS, settings.historyMillis());
                AuditLine.of(
                                record,
                                AuditArea.SETTINGS,
                                "settings.changed",
                                AuditLine.WEIR,
                                "settings",
                                summary(settings))
                        .writeTo(out);
            }
        }
    }

    private static String summary(JoinSettings settings) {
        return "join from %d ms before to %d ms after; history of %d hours%s"
                .formatted(
                        settings.beforeMillis(),
                        settings.afterMillis(),
                        Duration.ofMillis(settings.historyMillis()).toHours(),
                        settings.placeholders().isEmpty()
                                ? ""
                                : "; placeholders " + String.join(", ", settings.placeholders()));
    }
}
