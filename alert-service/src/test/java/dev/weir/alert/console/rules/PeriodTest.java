package dev.weir.alert.console.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PeriodTest {
    @Test
    void bothDaysAreIncluded() {
        Period period = Period.ofDays("2027-01-04", "2027-01-04");

        assertThat(period)
                .isEqualTo(new Period(Instant.parse("2027-01-04T00:00:00Z"), Instant.parse("2027-01-05T00:00:00Z")));
        assertThat(period.lastDay()).isEqualTo(period.firstDay());
    }

    @ParameterizedTest
    @CsvSource({"2027-02-30,,from", "+999999999-01-01,,from", "2027-01-04,soon,until", "2027-01-04,2027-01-03,until"})
    void aWrongDayIsRefusedByName(String first, String last, String field) {
        assertThatThrownBy(() -> Period.ofDays(first, last)).hasFieldOrPropertyWithValue("field", field);
    }
}
