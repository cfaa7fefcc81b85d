package dev.weir.alert.subject;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.kit.auth.Caller;
import dev.weir.kit.auth.Role;
import dev.weir.kit.http.ProblemException;
import dev.weir.ledger.erasure.Subject;
import dev.weir.model.event.CardHasher;
import dev.weir.model.event.Field;
import dev.weir.model.event.NormalForms;
import dev.weir.model.event.UserIds;
import dev.weir.model.merchant.MerchantScope;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SubjectRequestTest {
    private static final NormalForms FORMS = new NormalForms(new CardHasher("a key for tests"));
    private static final Caller ROOT = Caller.of("root", Role.ADMIN, MerchantScope.ALL);
    private static final Caller CHAIN = Caller.of("chain", Role.ADMIN, MerchantScope.of(List.of("a", "b")));

    @Test
    void anyAliasNamesTheMailboxWithinTheCallersMerchants() {
        Subject ada = resolve("email", "A.da+x@googlemail.com", null, CHAIN, UserIds.SHARED);

        assertThat(ada.matches(Map.of(Field.EMAIL, "ad.a@gmail.com", Field.MERCHANT_ID, "b")))
                .isTrue();
        assertThat(ada.matches(Map.of(Field.EMAIL, "ada@gmail.com", Field.MERCHANT_ID, "c")))
                .isFalse();
        assertThat(ada.matches(Map.of(Field.EMAIL, "ada@gmail.com"))).isFalse();
        assertThatThrownBy(() -> resolve("email", "ada@gmail.com", "c", CHAIN, UserIds.SHARED))
                .isInstanceOfSatisfying(
                        ProblemException.class, e -> assertThat(e.status()).isEqualTo(403));
    }

    @Test
    void aUserIdThatIsPerMerchantNeverMeansSeveralPeople() {
        Map<Field, String> atA = Map.of(Field.USER_ID, "1001", Field.MERCHANT_ID, "a");

        assertThat(resolve("userId", "1001", "a", ROOT, UserIds.PER_MERCHANT).matches(atA))
                .isTrue();
        assertThat(resolve("userId", "1001", "b", ROOT, UserIds.PER_MERCHANT).matches(atA))
                .isFalse();
        assertThat(resolve("userId", "1001", null, ROOT, UserIds.PER_MERCHANT).matches(atA))
                .isFalse();
        assertThatThrownBy(() -> resolve("userId", "1001", null, CHAIN, UserIds.PER_MERCHANT))
                .hasMessageContaining("merchantId is required");
    }

    @ParameterizedTest
    @ValueSource(strings = {"merchantId", "bin", "country", "emailDomain", "value", "nonsense"})
    void aCrowdIsNoPerson(String field) {
        assertThatThrownBy(() -> resolve(field, "DE", null, ROOT, UserIds.SHARED))
                .hasMessageContaining("must name one person");
    }

    private static Subject resolve(String field, String value, String merchantId, Caller caller, UserIds userIds) {
        return new SubjectRequest(field, value, merchantId)
                .resolve(caller, FORMS, userIds)
                .subject();
    }
}
