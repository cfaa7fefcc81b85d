package dev.weir.alert.console.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.alert.admin.keys.KeyRequest;
import dev.weir.kit.auth.Role;
import dev.weir.model.input.InvalidInputException;
import dev.weir.model.json.Json;
import dev.weir.model.merchant.MerchantScope;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClaimsTest {
    private static final Claims USUAL = new Claims("email", "role", "shops");

    @Test
    void theHighestRoleCountsAndTheSessionKeepsAllOfIt() {
        Person person = USUAL.person(
                token("'email': 'a@example.com', 'role': ['sales', 'reviewer', 'viewer'], 'shops': ['x', 7]"));

        assertThat(person)
                .isEqualTo(new Person("sso:a@example.com", Role.REVIEWER, MerchantScope.of(List.of("7", "x"))));
        assertThat(Json.read(Json.bytes(person), Person.class)).isEqualTo(person);
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "[]", "''", "'Admin'", "'gateway'", "['sdk']", "{'admin': true}", "[['admin']]"})
    void withoutARoleOfTheConsoleNobodyGetsIn(String role) {
        assertThatThrownBy(() -> USUAL.person(token("'shops': '*', 'role': " + role)))
                .hasMessageStartingWith("role must");
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "[]", "''", "[' ']", "true", "1.5", "{}", "['x', null]", "[['x']]", "['x', '*']"})
    void unclearMerchantsKeepEvenAnAdminOut(String shops) {
        assertThatThrownBy(() -> USUAL.person(token("'role': 'admin', 'shops': " + shops)))
                .hasMessageStartingWith("shops must");
    }

    @Test
    void theWholeInstallationIsGivenOnlyInSoManyWords() {
        JsonNode silent = token("'role': 'admin'");

        assertThatThrownBy(() -> USUAL.person(silent)).hasMessageStartingWith("shops must");
        assertThat(new Claims("email", "role", "none").person(silent).scope()).isEqualTo(MerchantScope.ALL);
        assertThat(USUAL.person(token("'role': 'admin', 'shops': ['*']")).scope())
                .isEqualTo(MerchantScope.ALL);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'email': 'weir'                                    | sso:weir
            'email': 'a@example.com', 'email_verified': false  | sso:u1
            'email': ' '                                       | sso:u1
            """)
    void aPersonHasANameThatNoKeyCanHave(String claims, String name) {
        assertThat(USUAL.person(token(claims + ", 'role': 'viewer', 'shops': 'x'"))
                        .name())
                .isEqualTo(name);
        assertThatThrownBy(() -> new KeyRequest(name, Role.VIEWER, null)).isInstanceOf(InvalidInputException.class);
    }

    @Test
    void aClaimMayBeNestedOrNamedByAUrl() {
        Person person = new Claims("email", "access.weir.roles", "https://example.com/shops")
                .person(token("'access': {'weir': {'roles': ['analyst']}}, 'https://example.com/shops': 'x'"));

        assertThat(person).isEqualTo(new Person("sso:u1", Role.ANALYST, MerchantScope.of(List.of("x"))));
    }

    private static JsonNode token(String claims) {
        return Json.read(("{'sub': 'u1', " + claims + "}").replace('\'', '"').getBytes(UTF_8), JsonNode.class);
    }
}
