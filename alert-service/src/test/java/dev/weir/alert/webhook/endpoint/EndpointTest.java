package dev.weir.alert.webhook.endpoint;

import static dev.weir.alert.webhook.Samples.TIME;
import static dev.weir.alert.webhook.Samples.decided;
import static dev.weir.alert.webhook.Samples.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.alert.request.RequestBodies;
import dev.weir.alert.webhook.format.Format;
import dev.weir.model.decision.Verdict;
import dev.weir.model.input.InvalidInputException;
import dev.weir.model.log.Wire;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EndpointTest {
    private static final Sealer SEALER = new Sealer("installation key");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                             | transaction | 1 | ALLOW  |        | false
            ''                             | transaction | 1 | REVIEW |        | true
            ''                             | login       | 1 | BLOCK  |        | true
            ''                             | transaction | 2 | REVIEW | REVIEW | false
            ''                             | transaction | 2 | REVIEW | ALLOW  | true
            ''                             | transaction | 2 | ALLOW  | REVIEW | true
            ,"verdicts":["Block"]          | transaction | 2 | REVIEW | ALLOW  | false
            ,"verdicts":["allow"]          | transaction | 1 | ALLOW  |        | true
            ,"verdicts":["allow"]          | weir.probe  | 1 | ALLOW  |        | false
            ,"events":["Login"]            | login       | 1 | BLOCK  |        | true
            ,"events":["login"]            | transaction | 1 | BLOCK  |        | false
            ,"types":["decision.revised"]  | transaction | 1 | BLOCK  |        | false
            """)
    void filters(String filter, String type, int revision, Verdict verdict, Verdict previous, boolean wanted) {
        Subscription subscription =
                request("{\"url\":\"https://shop.example\"" + filter + "}").subscription();
        assertThat(subscription.wants(decided(type, "1", revision, verdict, previous)))
                .isEqualTo(wanted);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            url      | {}
            url      | {"url":"shop.example/token"}
            url      | {"url":"ftp://shop.example/token"}
            url      | {"url":"https://shop.example/to ken"}
            url      | {"url":"https:///token"}
            url      | {"url":"https://user:token@shop.example/"}
            url      | {"url":"https://shop.example:70000/token"}
            verdicts | {"url":"https://shop.example","verdicts":[]}
            verdicts | {"url":"https://shop.example","verdicts":"block"}
            verdicts | {"url":"https://shop.example","verdicts":[null]}
            verdicts | {"url":"https://shop.example","verdicts":["deny"]}
            events   | {"url":"https://shop.example","events":["decision.created"]}
            events   | {"url":"https://shop.example","events":["a b"]}
            events   | {"url":"https://shop.example","events":["alert.resolved"]}
            types    | {"url":"https://shop.example","types":["login"]}
            format   | {"url":"https://shop.example","format":"teams"}
            secret   | {"url":"https://shop.example","secret":"token"}
            verdict  | {"url":"https://shop.example","verdict":["block"]}
            """)
    void namesTheWrongField(String field, String body) {
        assertThatThrownBy(() -> request(body))
                .isInstanceOfSatisfying(
                        InvalidInputException.class, e -> assertThat(e.field()).isEqualTo(field))
                .hasMessageNotContaining("token");
    }

    @Test
    void aChatUrlImpliesItsFormat() {
        EndpointRequest request = request("{\"url\":\"https://HOOKS.slack.com/services/token\"}");
        assertThat(request.format()).isEqualTo(Format.SLACK);
        assertThat(request.toString()).doesNotContain("token");
    }

    @Test
    void aStoredValueStillOpens() {
        assertThat(new Sealer("installation kéy")
                        .open("wh_1", "v1:rCzhp7Izy/C3anR/:YpbkTGx/NSkr9AFYAJarJr6P5Uyb7p8XfKOo"))
                .isEqualTo("whsec_token");
    }

    @Test
    void aSealedValueOpensOnlyWithItsKeyAndEndpoint() {
        String sealed = SEALER.seal("wh_1", "whsec_token");
        assertThat(sealed).doesNotContain("token").isNotEqualTo(SEALER.seal("wh_1", "whsec_token"));
        assertThat(new Sealer("installation key").open("wh_1", sealed)).isEqualTo("whsec_token");
        assertThatThrownBy(() -> SEALER.open("wh_2", sealed)).isInstanceOf(IllegalStateException.class);
        assertThatThrownBy(() -> new Sealer("other").open("wh_1", sealed)).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void aRecordOfTheFirstReleaseOpensAndTheOldSecretSignsUntilTheOverlapEnds() throws Exception {
        String record = """
                {"kind":"webhook-registered.v1","endpointId":"wh_1","actor":"admin","format":"standard",
                 "origin":"https://shop.example","from":{"0":17},
                 "subscription":{"verdicts":["review","block"],"events":["*"],
                                 "types":["decision.created","decision.revised"]},
                 "sealedUrl":"v1:ss3cltIw1ih6mJLv:jPVzUa4ff9It6zTaY9dWf1E6EUqWn+V0ofkPFdUcupVxzAU81SxPPww=",
                 "sealedSecret":"v1:7228Se7j2Muy52WO:Uvt67VEtlsdJsEEZn0582J9nDQ=="}""";
        var registered = (EndpointChange.Registered) Wire.read(record.getBytes(UTF_8), EndpointChange.class);
        assertThat(registered.subscription()).isEqualTo(Subscription.DEFAULT);
        assertThat(registered.from()).isEqualTo(Map.of(0, 17L));

        var rotated = new EndpointChange.Rotated(
                "wh_1", "admin", SEALER.seal("wh_1", "new"), registered.sealedSecret(), TIME);
        Endpoint endpoint = new Endpoint(registered, TIME, rotated, null, null);
        assertThat(endpoint.url(SEALER).pathAndQuery()).isEqualTo("/hook");
        assertThat(endpoint.destination(SEALER, TIME.minusMillis(1)).secrets()).containsExactly("new", "old");
        assertThat(endpoint.destination(SEALER, TIME).secrets()).containsExactly("new");

        Function<Instant, List<String>> afterEnding = overlap -> new Endpoint(
                        registered, TIME, rotated, new EndpointChange.OverlapEnded("wh_1", "admin", overlap), null)
                .destination(SEALER, TIME.minusMillis(1))
                .secrets();
        assertThat(afterEnding.apply(TIME)).containsExactly("new");
        assertThat(afterEnding.apply(TIME.minusSeconds(1)))
                .as("an earlier rotation's")
                .containsExactly("new", "old");
    }

    private static EndpointRequest request(String body) {
        return RequestBodies.read(json(body), EndpointRequest.class);
    }
}
