package dev.weir.backtest.policy;

import dev.weir.model.event.UserIds;
import dev.weir.model.input.MalformedInputException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Tells a command that runs without a stack whose user ids the events carry. */
public final class UserIdsOption {
    @Option(
            names = "--user-ids",
            paramLabel = "shared|per-merchant",
            defaultValue = "${env:WEIR_USER_IDS}",
            description =
                    "Whether one userId at two merchants is one person or two. Default: WEIR_USER_IDS, or shared.")
    private @Nullable String given;

    public UserIds kind() {
        if (given == null || given.isBlank()) {
            return UserIds.SHARED;
        }
        String name = given.strip().replace('_', '-');
        return Stream.of(UserIds.values())
                .filter(kind -> kind.jsonName().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() ->
                        new MalformedInputException("--user-ids and WEIR_USER_IDS must be shared or per-merchant"));
    }
}
