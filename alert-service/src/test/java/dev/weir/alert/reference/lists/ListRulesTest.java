package dev.weir.alert.reference.lists;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.alert.Samples;
import dev.weir.model.event.Field;
import dev.weir.model.list.ListEntry;
import dev.weir.model.list.ListEntryReader;
import dev.weir.model.list.ListKey;
import dev.weir.model.log.Input;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ListRulesTest {
    private static final Instant NOW = Samples.TIME;

    /** Times are in hours from now, and absent for an open end. */
    @ParameterizedTest
    @CsvSource(textBlock = """
            # from, until, imported, asked, effect,   end
                  ,     0,    false,     5, ADDED,      5
                  ,     1,    false,     5, EXTENDED,   5
                  ,     9,    false,      , EXTENDED,
                  ,     9,    false,     5, KEPT,       9
                  ,      ,    false,     5, KEPT,
                 2,     9,    false,     5, EXTENDED,   9
                  ,      ,    true,      5, EXTENDED,
            """)
    void aBlockNeverShortensAnEntry(
            Integer from, Integer until, boolean imported, Integer asked, Block.Effect effect, Integer end) {
        Listed existing = new Listed(
                "block", Field.IP, "192.0.2.1", at(from), at(until), null, imported, "admin", NOW, null, null);
        Block block = Block.of(new ListEntry(Field.IP, "192.0.2.1", null, at(asked), null), existing, NOW);

        assertThat(block.effect()).isEqualTo(effect);
        assertThat(block.entry().validUntil()).isEqualTo(at(end));
        assertThat(block.entry().validFrom()).isNull();
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            # by hand: from, until; fed: until; written; its end
                  ,     0,      , true,
                  ,     0,     5, true,  5
                  ,     1,      , true,
                  ,     1,     5, true,  5
                 2,     9,     5, true,  9
                -2,     9,     5, false,
                  ,      ,      , false,
                 2,     9,    -1, false,
            """)
    void aHandWrittenEntryNeverMasksAFeed(Integer from, Integer until, Integer fedUntil, boolean written, Integer end) {
        Listed byHand = new Listed("l", Field.USER_ID, "u", at(from), at(until), "mine", false, "ann", NOW, null, null);
        ListEntry fed = new ListEntry(Field.USER_ID, "u", null, at(fedUntil), "feed");

        assertThat(FeedEntries.toWrite(fed, byHand, NOW))
                .isEqualTo(
                        written
                                ? Optional.of(new ListEntry(Field.USER_ID, "u", null, at(end), "feed"))
                                : Optional.empty());
    }

    @Test
    void aBlankReasonErasesNoneAndAnEntryStaysItsMerchants() {
        ListEntry blank = new ListEntry(Field.USER_ID, "u", null, at(9), null, "shop");
        ListEntry kept = blank.withReason("mine");
        Listed live = new Listed("l", Field.USER_ID, "u", null, at(1), "mine", false, "ann", NOW, null, "shop");

        assertThat(Block.of(blank, live, NOW)).isEqualTo(new Block(kept, Block.Effect.EXTENDED));
        assertThat(Block.of(blank, live, at(2))).isEqualTo(new Block(kept, Block.Effect.ADDED));
        assertThat(Block.of(blank.withReason("new"), live, NOW).entry().reason())
                .isEqualTo("new");
        assertThat(FeedEntries.toWrite(blank, live, NOW)).contains(kept);
        assertThat(Block.of(blank, live, NOW).orBecause("stock").entry()).isEqualTo(kept);
        assertThat(Block.of(blank, null, NOW).orBecause("stock").entry()).isEqualTo(blank.withReason("stock"));
    }

    @Test
    void aHandWrittenEntryOutlivesTheFeedThatTookItsPlace() {
        Listed byHand = new Listed("l", Field.USER_ID, "u", null, at(9), "mine", false, "ann", NOW, null, null);
        var fed = new Input.ListEntryWritten("l", new ListEntry(Field.USER_ID, "u", null, null, "feed"), true, "cron");
        Listed twice = Listed.of(fed, NOW.toEpochMilli(), Listed.of(fed, NOW.toEpochMilli(), byHand));

        assertThat(FeedEntries.toWrite(new ListEntry(Field.USER_ID, "u", null, at(5), "feed"), twice, NOW))
                .map(ListEntry::validUntil)
                .contains(at(9));
        assertThat(FeedEntries.withdrawal(twice, "cron", NOW))
                .isEqualTo(new Input.ListEntryWritten("l", byHand.entry(), false, "ann"));
        assertThat(FeedEntries.withdrawal(twice, "cron", at(9)))
                .isEqualTo(new Input.ListEntryDeleted(byHand.key(), "cron"));
    }

    @Test
    void onlyWideEntriesThatHaveNotExpiredHoldTheCap() {
        Listed live = new Listed("l", Field.BIN, "4", null, null, null, false, "admin", NOW, null, null);
        Listed expired = new Listed("l", Field.BIN, "5", null, NOW, null, false, "admin", NOW, null, null);
        Function<ListEntry, Long> growth =
                entry -> ListLimits.wideGrowth("l", entry, Map.of(live.key(), live, expired.key(), expired), NOW);

        assertThat(Stream.of(
                                new ListEntry(Field.BIN, "4", null, null, null),
                                new ListEntry(Field.BIN, "4", null, NOW, null),
                                new ListEntry(Field.BIN, "5", null, null, null),
                                new ListEntry(Field.IP, "192.0.2.0/24", at(1), null, null),
                                new ListEntry(Field.IP, "192.0.2.1", null, null, null))
                        .map(growth))
                .containsExactly(0L, -1L, 1L, 1L, 0L);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            ip,    203.0.113.77,     ip,           203.0.113.64/26,    true
            ip,    203.0.113.77,     ip,           203.0.113.77/32,    true
            ip,    203.0.113.77,     ip,           0.0.0.0/0,          true
            ip,    203.0.113.77,     ip,           203.0.113.0/26,     false
            ip,    203.0.113.0/24,   ip,           203.0.113.0/25,     false
            ip,    203.0.113.0/24,   ip,           203.0.0.0/16,       true
            ip,    2001:db8:aaff::1, ip,           2001:DB8:AA00::/40, true
            bin,   43450512,         bin,          4345,               true
            bin,   4345,             bin,          434505,             false
            email, a@spam.example,   emailDomain,  Spam.Example,       true
            email, a@x.spam.example, emailDomain,  spam.example,       true
            email, a@nospam.example, emailDomain,  spam.example,       false
            email, a.b+c@gmail.com,  email,        ab+d@gmail.com,     true
            """)
    void anEntryCoversAValue(String field, String value, String ofEntry, String entry, boolean covers) {
        Field entryField = Field.fromString(ofEntry);
        ListKey key = new ListKey("l", entryField, new ListEntryReader(Samples.FORMS).value(entryField, entry));
        assertThat(CoveringEntries.of("l", Field.fromString(field), value).contains(key))
                .isEqualTo(covers);
    }

    @Test
    void aliasesBecomeOneEntryThatLastsAsLongAsEach() {
        ListKey mailbox = new ListKey("l", Field.EMAIL, "a@b.example");
        Listed byHand =
                new Listed("l", Field.EMAIL, "a+1@b.example", null, at(2), "mine", false, "ann", NOW, null, null);
        Listed fed = new Listed("l", Field.EMAIL, "a+2@b.example", at(1), at(9), "feed", true, "cron", NOW, null, null);
        Listed expired = new Listed("l", Field.EMAIL, "a@b.example", null, NOW, "over", false, "bo", NOW, null, null);

        assertThat(Respelling.of(mailbox, expired, List.of(byHand, fed), NOW))
                .containsExactly(
                        new Input.ListEntryWritten(
                                "l", new ListEntry(Field.EMAIL, "a@b.example", null, at(2), "mine"), false, "ann"),
                        new Input.ListEntryWritten(
                                "l", new ListEntry(Field.EMAIL, "a@b.example", null, at(9), "mine"), true, "ann"),
                        new Input.ListEntryDeleted(byHand.key(), "weir"),
                        new Input.ListEntryDeleted(fed.key(), "weir"));
    }

    private static Instant at(Integer hours) {
        return hours == null ? null : NOW.plus(Duration.ofHours(hours));
    }
}
