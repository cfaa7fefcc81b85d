package dev.weir.alert.console.session;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import dev.weir.kit.auth.Caller;
import dev.weir.kit.auth.Role;
import dev.weir.model.input.Fields;
import dev.weir.model.input.InvalidInputException;
import dev.weir.model.merchant.MerchantScope;
import java.util.Comparator;
import java.util.List;

/** Reads a person from the claims of an ID token that is verified. What is missing or unclear gives no rights. */
record Claims(String nameClaim, String roleClaim, String merchantsClaim) {
    private static final String ALL_MERCHANTS = "*";

    /** Throws an {@link InvalidInputException} that names the claim. */
    Person person(JsonNode token) {
        return new Person(name(token), role(token), scope(token));
    }

    /** Anybody may have typed a colleague's address into their profile, so one that is not verified names nobody. */
    private String name(JsonNode token) {
        JsonNode name = claim(token, nameClaim);
        boolean unverified = nameClaim.equals("email")
                && token.path("email_verified").asText().equals("false");
        return name.isTextual() && !name.asText().isBlank() && !unverified
                ? Fields.identifier(
                        nameClaim, Caller.PERSON_PREFIX + name.asText().strip())
                : Fields.identifier(
                        "sub",
                        Caller.PERSON_PREFIX
                                + Fields.required("sub", token.path("sub").textValue()));
    }

    private Role role(JsonNode token) {
        return values(claim(token, roleClaim)).stream()
                .flatMap(value -> Role.named(value.asText()).stream())
                .filter(role -> role.includes(Role.VIEWER))
                .max(Comparator.naturalOrder())
                .orElseThrow(
                        () -> new InvalidInputException(roleClaim, "must hold viewer, reviewer, analyst or admin"));
    }

    /** Providers leave out a claim that is empty, so the whole installation must be granted in so many words. */
    private MerchantScope scope(JsonNode token) {
        if (merchantsClaim.equals(ProviderSettings.NO_CLAIM)) {
            return MerchantScope.ALL;
        }
        List<JsonNode> values = values(claim(token, merchantsClaim));
        if (values.isEmpty()
                || values.size() > MerchantScope.MAX_MERCHANTS
                || !values.stream().allMatch(value -> value.isTextual() || value.isIntegralNumber())) {
            throw wrongMerchants();
        }
        List<String> ids = values.stream()
                .map(value -> Fields.identifier(merchantsClaim, value.asText()))
                .distinct()
                .toList();
        if (!ids.contains(ALL_MERCHANTS)) {
            return MerchantScope.of(ids);
        }
        if (ids.size() > 1) {
            throw wrongMerchants();
        }
        return MerchantScope.ALL;
    }

    private InvalidInputException wrongMerchants() {
        return new InvalidInputException(
                merchantsClaim,
                "must hold the ids of 1 to %d merchants, or only %s for the whole installation"
                        .formatted(MerchantScope.MAX_MERCHANTS, ALL_MERCHANTS));
    }

    /** A name with dots may be a URL, or lead into an object. */
    private static JsonNode claim(JsonNode token, String name) {
        if (token.has(name)) {
            return token.path(name);
        }
        JsonNode part = token;
        for (String step : Splitter.on('.').split(name)) {
            part = part.path(step);
        }
        return part;
    }

    private static List<JsonNode> values(JsonNode claim) {
        return claim.isArray() ? claim.valueStream().toList() : List.of(claim);
    }
}
