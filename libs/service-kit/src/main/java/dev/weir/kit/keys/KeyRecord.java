package dev.weir.kit.keys;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.weir.kit.auth.Role;
import dev.weir.model.log.Wire;
import dev.weir.model.merchant.MerchantScope;
import java.util.List;

/** A record on the keys topic. It may have lost a race: {@link KeyTable} says whether it took effect. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = Wire.KIND)
@JsonSubTypes({
    @JsonSubTypes.Type(value = KeyRecord.Issued.class, name = "key-issued.v1"),
    @JsonSubTypes.Type(value = KeyRecord.IssuedForMerchants.class, name = "merchant-key-issued.v1"),
    @JsonSubTypes.Type(value = KeyRecord.Revoked.class, name = "key-revoked.v1"),
    @JsonSubTypes.Type(value = KeyRecord.CardKeyChecked.class, name = "card-key-check.v1")
})
public sealed interface KeyRecord {

    /** A new key. */
    sealed interface Issue extends KeyRecord {
        String name();

        Role role();

        String hash();

        String actor();

        MerchantScope scope();

        static Issue of(String name, Role role, MerchantScope scope, String hash, String actor) {
            return scope.limited()
                    ? new IssuedForMerchants(name, role, List.copyOf(scope.merchants()), hash, actor)
                    : new Issued(name, role, hash, actor);
        }
    }

    /** A name that is a role's belongs to a first key, which comes from the environment. */
    record Issued(String name, Role role, String hash, String actor) implements Issue {
        public Issued {
            requireNonNull(name, "name");
            requireNonNull(role, "role");
            requireNonNull(hash, "hash");
            requireNonNull(actor, "actor");
        }

        @Override
        public MerchantScope scope() {
            return MerchantScope.ALL;
        }
    }

    /** It has a kind of its own, because a release that knows no merchants would ignore them, and open everything. */
    record IssuedForMerchants(String name, Role role, List<String> merchants, String hash, String actor)
            implements Issue {
        public IssuedForMerchants {
            requireNonNull(name, "name");
            requireNonNull(role, "role");
            merchants = List.copyOf(merchants);
            requireNonNull(hash, "hash");
            requireNonNull(actor, "actor");
        }

        @Override
        public MerchantScope scope() {
            return MerchantScope.of(merchants);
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
