package dev.weir.alert.admin.keys;

import dev.weir.alert.admin.audit.AuditLine;
import dev.weir.kit.auth.Role;
import dev.weir.kit.keys.KeyRing;
import dev.weir.model.event.Placeholders;
import dev.weir.model.input.Fields;
import dev.weir.model.input.InvalidInputException;
import dev.weir.model.merchant.MerchantScope;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A request for a new key. Its name is what the audit log will call its holder.
 *
 * @param merchants null for a key of the whole installation
 */
public record KeyRequest(
        String name,
        Role role,

        @Schema(maxItems = MerchantScope.MAX_MERCHANTS) @Nullable
        List<String> merchants) {
    private static final Pattern NAME = Pattern.compile("[a-z0-9][a-z0-9_.@-]{0,63}");

    /** The audit log gives these as the actor of what no key did. */
    private static final Set<String> NOT_KEYS = Set.of(KeyRing.ENVIRONMENT, AuditLine.WEIR);

    public KeyRequest {
        if (!NAME.matcher(name).matches()) {
            throw new InvalidInputException(
                    "name",
                    "must be up to 64 lower-case letters, digits and _ . @ -, and begin with a letter or digit");
        }
        if (Role.named(name).isPresent() || NOT_KEYS.contains(name)) {
            throw new InvalidInputException("name", "must not be a role's name, environment or weir");
        }
        if (merchants != null) {
            if (merchants.isEmpty() || merchants.size() > MerchantScope.MAX_MERCHANTS) {
                throw new InvalidInputException(
                        "merchants", "must name 1 to " + MerchantScope.MAX_MERCHANTS + " merchants");
            }
            merchants = merchants.stream()
                    .map(id -> Fields.identifier("merchants", id))
                    .toList();
            if (merchants.stream().anyMatch(Placeholders.BUILT_IN::contains)) {
                throw new InvalidInputException(
                        "merchants", "must not name a placeholder such as guest, which counts as no merchant");
            }
        }
    }

    MerchantScope scope() {
        return merchants == null ? MerchantScope.ALL : MerchantScope.of(merchants);
    }
}
