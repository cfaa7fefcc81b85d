package dev.weir.files.feed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.model.event.Field;
import dev.weir.model.input.InvalidInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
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
            emailDomain > 0.0.0.0               > must be a domain name
            userId      > user_1 10             > has a space
            userId      > "user_1               > unclosed quote
            cardId      > 4012888888881881 10   > has a space
            cardId      > 4012888888881881|0127 > other signs
            cardId      > 4012888888881881.0    > other signs
            cardId      > =4012888888881881     > other signs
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

    /** A tilde ends a line. */
    @ParameterizedTest
    @CsvSource(delimiter = '>', quoteCharacter = '`', textBlock = """
            userId      >         > case,User ID~c_1,ann~c_2,bob                    > ann bob
            userId      >         > Blocked users;;~date;sum;user~1.2.2027;1,5;ann  > ann
            userId      >         > #,userId~1,ann~#,userId~2,bob                   > ann bob
            userId      >         > note;userId~;ann~"a;~b;c~d";bob                 > ann bob
            userId      >         > user_id|why~ann|fraud                           > ann
            userId      >         > why,id~fraud,u_1~stolen,u_2                     > u_1 u_2
            userId      >         > u_1,fraud,2027-01-04,3~u_2,stolen card,,19.99   > u_1 u_2
            userId      >         > ann\t10~bob\t7                                  > ann bob
            userId      > account > case,account~c_1,ann                            > ann
            userId      > 2       > case,account~c_1,ann                            > ann
            userId      > 2       > 1,ann~2,bob                                     > ann bob
            userId      > 1       > 1,ann~2,bob                                     > 1 2
            cardId      >         > 4012888888881881,case_1                         > 4012888888881881
            ip          >         > seen,ip,proxy~today,192.0.2.1,192.0.2.2         > 192.0.2.1
            ip          >         > 192.0.2.1,ip~192.0.2.2,ip                       > 192.0.2.1 192.0.2.2
            ip          >         > type,value~ip,192.0.2.1                         > 192.0.2.1
            bin         >         > 434505\t12~434506\t7                            > 434505 434506
            country     >         > ID~DE                                           > ID DE
            country     >         > id,country~1,de                                 > DE
            emailDomain > 2       > 0.0.0.0  spam.example                           > spam.example
            """)
    void theColumnIsTheOneAskedForOrHeadedOrPlainlyFirst(String field, String column, String text, String values) {
        Feed feed =
                Feed.read(Stream.of(text.split("~")), Field.named(field).orElseThrow(), column, false, reports::add);
        assertThat(feed.values()).containsExactly(values.split(" "));
        assertThat(feed.badLines()).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', quoteCharacter = '`', textBlock = """
            userId >      > 1,ann~2,bob                   > column 2 as well as in column 1
            userId >      > 2027-01-04,ann~2027-01-05,bob > column 2 as well as in column 1
            userId >      > tx_1,fraud,u_1~tx_2,fraud,u_2 > column 3 as well as in column 1
            userId >      > case,account~c_1,ann          > none is userId
            userId >      > id,account~1,ann              > column 2 as well as in column 1
            userId >      > userId,user_id~ann,bob        > over columns 1 and 2
            userId >      > why,userId~"open,ann~no,bob   > line 2 has a quote
            userId > name > case,account~c_1,ann          > one of the feed's headings
            userId > 2    > ann~bob                       > must be 1
            cardId >      > case_1,4012888888881881       > column 2 as well as in column 1
            bin    >      > 4,434505~5,434506             > column 2 as well as in column 1
            ip     >      > 192.0.2.1,192.0.2.9           > column 2 as well as in column 1
            """)
    void aColumnThatIsNotClearStopsTheFeed(String field, String column, String text, String cause) {
        assertThatThrownBy(() -> Feed.read(
                        Stream.of(text.split("~")), Field.named(field).orElseThrow(), column, false, reports::add))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void aRowThatDoesNotFitItsHeadingsIsReported() {
        Feed feed = read(Field.USER_ID, "note,userId\nlost, stolen,ann\nshort\n#17,bob\n# a, b\nfine,cy\n");
        assertThat(feed.values()).containsExactly("cy");
        assertThat(reports).extracting(report -> report.substring(0, 6)).containsExactly("line 2", "line 3", "line 4");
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
