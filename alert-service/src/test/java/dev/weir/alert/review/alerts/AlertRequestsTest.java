package dev.weir.alert.review.alerts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.alert.Samples;
import dev.weir.model.event.Field;
import dev.weir.model.input.Fields;
import dev.weir.model.input.InvalidInputException;
import java.time.Clock;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AlertRequestsTest {
    private final AlertRequests requests = new AlertRequests(Samples.FORMS, Clock.fixed(Samples.TIME, ZoneOffset.UTC));

    @Test
    void aFilterTakesNormalFormsAndABlockRunsFromNow() {
        Fields body = body("{'filter': {'ip': '::ffff:192.0.2.1', 'userId': 42, 'unassigned': true},"
                + " 'status': 'fraud', 'block': {'fields': ['ip'], 'for': '36h'}}");

        assertThat(((Selection.Matching) requests.selection(body)).filter().facets())
                .containsExactlyInAnyOrder(
                        Facet.of(Field.IP, "192.0.2.1"), Facet.of(Field.USER_ID, "42"), Facet.assignee(null));
        assertThat(requests.resolution(body).block())
                .isEqualTo(new Resolution.Blocking(Set.of(Field.IP), "block", Samples.TIME.plus(Duration.ofHours(36))));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            alerts        | {'status': 'fraud'}
            alerts[1].id  | {'status': 'fraud', 'alerts': [{'type': 'login', 'id': 1}, {'type': 'login'}]}
            filter.status | {'status': 'fraud', 'filter': {}}
            filter.cardId | {'status': 'fraud', 'filter': {'rule': 'r', 'cardId': null}}
            filter.user   | {'status': 'fraud', 'filter': {'user': 'u'}}
            status        | {'status': 'bad', 'alerts': []}
            block         | {'status': 'legitimate', 'alerts': [], 'block': {'fields': ['ip'], 'for': 'ever'}}
            block.for     | {'status': 'fraud', 'alerts': [], 'block': {'fields': ['ip']}}
            block.for     | {'status': 'fraud', 'alerts': [], 'block': {'fields': ['ip'], 'for': 'soon'}}
            block.fields  | {'status': 'fraud', 'alerts': [], 'block': {'fields': ['country'], 'for': '1h'}}
            """)
    void aWrongBodyIsRefusedByName(String field, String json) {
        assertThatThrownBy(() -> {
                    requests.selection(body(json));
                    requests.resolution(body(json));
                })
                .isInstanceOfSatisfying(
                        InvalidInputException.class, e -> assertThat(e.field()).isEqualTo(field));
    }

    private static Fields body(String json) {
        return AlertRequests.fields(
                json.replace('\'', '"').getBytes(UTF_8), AlertRequests.RESOLUTION, AlertRequests.SELECTION);
    }
}
