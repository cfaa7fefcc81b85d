package dev.weir.kit.keys;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.weir.kit.auth.Role;
import dev.weir.model.log.Wire;

/** A record on the keys topic. It may have lost a race: {@link KeyTable} says whether it took effect. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = Wire.KIND)
@JsonSubTypes({
    @JsonSubTypes.Type(value = KeyRecord.Issued.class, name = "key-issued.v1"),
    @JsonSubTypes.Type(value = KeyRecord.Revoked.class, name = "key-revoked.v1"),
    @JsonSubTypes.Type(value = KeyRecord.CardKeyChecked.class, name = "card-key-check.v1")
})
public sealed interface KeyRecord {

    /** A name that is a role's belongs to a first key, which comes from the environment. */
    record Issued(String name, Role role, String hash, String actor) implements KeyRecord {
        public Issued {
            requireNonNull(name, "name");
            requireNonNull(role, "role");
            requireNonNull(hash, "hash");
            requireNonNull(actor, "actor");
        }
    }

    record Revoked(String name, String hash, String actor) implements KeyRecord {
        public Revoked {
            requireNonNull(name, "name");
            requireNonNull(hash, "hash");
            requireNonNull(actor, "actor");
        }
    }

    /** The first of these fixes the installation's card hash key. */
    record CardKeyChecked(String check) implements KeyRecord {
        public CardKeyChecked {
            requireNonNull(check, "check");
        }
    }
}
