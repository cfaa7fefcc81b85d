package dev.weir.alert.admin.keys;

import dev.weir.alert.admin.audit.AuditLine;
import dev.weir.kit.auth.Role;
import dev.weir.kit.keys.KeyRing;
import dev.weir.model.input.InvalidInputException;
import java.util.Set;
import java.util.regex.Pattern;

/** A request for a new key. Its name is what the audit log will call its holder. */
public record KeyRequest(String name, Role role) {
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
    }
}
