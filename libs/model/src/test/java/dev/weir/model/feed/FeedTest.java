package dev.weir.model.feed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.model.event.Field;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FeedTest {
    private final List<String> reports = new ArrayList<>();

    @Test
    void commentsColumnsHeadingsAndRepeatsAreOrdinary() {
        Feed feed = read(Field.IP, """
                # a feed\r
                ; of addresses
                IP address,score

                192.0.2.1\t10
                198.51.100.7/24 ; SBL1
                ,,
                "2001:DB8::1",3
                ::ffff:192.0.2.1 # again
                """);
        assertThat(feed.values()).containsExactly("192.0.2.1", "198.51.100.0/24", "2001:db8::1");
        assertThat(feed.repeats()).isOne();
        assertThat(reports).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', textBlock = """
            emailDomain > @Spam.Example seen twice > spam.example
            email       > A#b@Example.com;3        > a#b@example.com
            bin         > 434505 VISA              > 434505
            country     > de,Germany               > DE
            userId      > "Ann ""A"", Lee",7       > Ann "A", Lee
            userId      > auth0|17 # a comment     > auth0|17
            cardId      > 4012 8888 8888 1881,lost > 4012 8888 8888 1881
            """)
    void theFirstColumnIsTheValue(String field, String line, String value) {
        assertThat(read(Field.named(field).orElseThrow(), line).values()).containsExactly(value);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', textBlock = """
            ip          > 192.0.2.300           > must be an IP address
            ip          > 192.0.2.1 - 192.0.2.9 > write it as CIDR
            ip          > 192.0.2.0 /24         > write it as CIDR
            bin         > 434,505               > digits in groups
            emailDomain > 0.0.0.0 spam.example  > must be a domain name
            userId      > user_1 10             > has a space
            userId      > "user_1               > unclosed quote
            cardId      > 4012888888881881 10   > has a space
            cardId      > 4.01289E+15           > spreadsheet
            """)
    void aLineThatIsNoValueIsReportedByNumberAndNotQuoted(String field, String line, String cause) {
        Feed feed = read(Field.named(field).orElseThrow(), "# first\n" + line);
        assertThat(feed.values()).isEmpty();
        assertThat(feed.isMostlyBad()).isTrue();
        assertThat(reports)
                .singleElement()
                .asString()
                .contains("line 2 ", cause)
                .doesNotContain(line);
    }

    @Test
    void whatOverlapsAPrivateRangeIsSkippedUnlessAskedFor() {
        String text = "10.1.2.3\n0.0.0.0/0\n::1\nfd00::/8\n172.32.0.0/12\n::ffff:127.0.0.1\n";
        Feed feed = read(Field.IP, text);
        assertThat(feed.values()).containsExactly("172.32.0.0/12");
        assertThat(reports).hasSize(5).first().asString().contains("line 1 ", "10.1.2.3");
        assertThat(Feed.read(text.lines(), Field.IP, true, reports::add).values())
                .hasSize(6);
    }

    @Test
    void aCardCountsOnceHoweverItIsSpacedAndIsNeverPrinted() {
        Feed feed = read(Field.CARD_ID, "4012888888881881\n4012-8888-8888-1881\ntok_1\n");
        assertThat(feed.printableValues()).containsExactly("(a card number)", "tok_1");
    }

    private Feed read(Field field, String text) {
        return Feed.read(text.lines(), field, false, reports::add);
    }
}
