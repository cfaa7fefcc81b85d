package dev.weir.systemtests.stack;

import static dev.weir.cli.client.Service.ALERT;
import static dev.weir.systemtests.fixture.Api.expect;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.Cli;
import dev.weir.systemtests.fixture.Stack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ListImportIT {
    private final Stack stack = Stack.shared();
    private final Api api = stack.api();
    private final String list = Api.fresh("feed");

    @TempDir
    Path folder;

    @BeforeEach
    void blockWhatIsListed() {
        api.policy("{lists: [%1$s], rules: [{id: listed, when: lists.%1$s, then: block}]}".formatted(list));
    }

    @Test
    void aFeedMatchesAtOnceAndWhatWasSkippedIsReported() throws IOException {
        String feed = "# feed\n192.0.2.1\t9\n203.0.113.0/25 ; x\nnonsense\n10.0.0.0/8\n192.0.2.1\n";
        Cli.Result result = load(feed, "ip", "--until", "2999-01-01T00:00:00Z").expect(0);
        assertThat(result.out()).contains("2 written", "1 repeated", "1 skipped as private", "1 skipped as no value");
        assertThat(result.err()).contains("line 4 ", "line 5 ");
        assertThat(blocked("ip", "192.0.2.1", "203.0.113.127", "203.0.113.128", "10.1.1.1"))
                .containsExactly("192.0.2.1", "203.0.113.127");
        assertThat(expect(200, api.call(ALERT, "GET", "/v1/lists/" + list + "/entries", null, "analyst"))
                        .findValuesAsText("validUntil"))
                .containsExactly("2999-01-01T00:00:00.000Z", "2999-01-01T00:00:00.000Z");
    }

    @Test
    void replaceRemovesOnlyImportedEntriesOfItsFieldAndRefusesAnEmptyFeed() throws IOException {
        api.enlist(list, "userId", "by_hand");
        api.enlist(list, "userId", "user_0");
        load("192.0.2.9", "ip").expect(0);
        load(IntStream.range(0, 1200).mapToObj(n -> "user_" + n).collect(joining("\n")), "userId")
                .expect(0);

        assertThat(load("# nothing today\n", "userId", "--replace").expect(2).err())
                .contains("nothing was changed");
        assertThat(load("user_1\nnew\n", "userId", "--replace").expect(0).out())
                .contains("1 written", "1 unchanged", "1,198 removed");
        assertThat(blocked("userId", "by_hand", "user_0", "user_1", "user_2", "user_999", "new"))
                .containsExactly("by_hand", "user_0", "user_1", "new");
        assertThat(blocked("ip", "192.0.2.9")).hasSize(1);
    }

    @Test
    void replaceKeepsTheCardNumbersThatAreStillInTheFeed() throws IOException {
        load("4012888888881881\n5555555555554444\n", "cardId").expect(0);
        load("4012 8888 8888 1881\n", "cardId", "--replace").expect(0);
        assertThat(blocked("cardId", "4012888888881881", "5555555555554444")).containsExactly("4012888888881881");
    }

    @Test
    void aColumnThatIsNotClearMustBeNamed() throws IOException {
        String table = "case,account\ncase_1,ann\n";
        assertThat(load(table, "userId").expect(2).err()).contains("has no heading userId", "--column");
        load(table, "userId", "--column", "account").expect(0);
        assertThat(blocked("userId", "case_1", "account", "ann")).containsExactly("ann");
    }

    @Test
    void aFeedOutlastsHandWrittenEntriesAndGivesThemBack() throws IOException {
        api.enlist(list, "userId", "expired", "validUntil", "2020-01-01T00:00:00Z");
        api.enlist(list, "userId", "expiring", "validUntil", "2999-01-01T00:00:00Z");
        assertThat(load("expired\nexpiring\n", "userId").expect(0).out()).contains("2 written");
        assertThat(blocked("userId", "expired", "expiring")).hasSize(2);

        load("other\n", "userId", "--replace").expect(0);
        assertThat(blocked("userId", "expired", "expiring")).containsExactly("expiring");
        assertThat(expect(200, api.call(ALERT, "GET", "/v1/lists/" + list + "/entries?imported=false", null, "analyst"))
                        .findValuesAsText("validUntil"))
                .containsExactly("2999-01-01T00:00:00.000Z");
    }

    private Cli.Result load(String feed, String field, String... options) throws IOException {
        Path file = Files.writeString(folder.resolve("feed.txt"), feed);
        return stack.weir(Stream.concat(Stream.of("list", "import", list, file, "--field", field), Stream.of(options))
                .toArray());
    }

    private Stream<String> blocked(String field, String... values) {
        return Stream.of(values)
                .filter(value -> api.pay(field, value).path("verdict").asText().equals("block"));
    }
}
