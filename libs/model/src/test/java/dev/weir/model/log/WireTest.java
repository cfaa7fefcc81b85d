package dev.weir.model.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.weir.model.event.Field;
import dev.weir.model.list.ListEntry;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WireTest {
    /** These files stand for what users have on their topics. Add lines to them; never change one. */
    @ParameterizedTest
    @CsvSource({
        "inputs, dev.weir.model.log.Input",
        "enriched, dev.weir.model.log.JobOutput",
        "decisions, dev.weir.model.log.DeciderOutput",
        "dead-letters, dev.weir.model.log.DeadLetter"
    })
    void storedRecordsOpenWhole(String file, Class<?> type) throws Exception {
        List<String> lines = Files.readAllLines(Path.of("src/test/resources/stored", file + ".jsonl"));
        assertThat(lines).isNotEmpty();
        for (String line : lines) {
            // A field that was added since may follow, with its default.
            assertThat(new String(Wire.write(Wire.read(line.getBytes(UTF_8), type)), UTF_8))
                    .matches(Pattern.quote(line.replaceAll("}+$", "")) + "[,}].*");
        }
    }

    @Test
    void aMerchantsRecordHasAKindThatEarlierReleasesRefuse() throws Exception {
        ListEntry entry = new ListEntry(Field.USER_ID, "u", null, null, null, "shop");

        for (Input input : List.of(
                new Input.PolicySubmitted("", Map.of(), null, "ann", null, "shop"),
                new Input.ListEntryWritten("block", entry, false, "ann"),
                new Input.ListEntryDeleted(entry.keyIn("block"), "ann"),
                new Input.ProfileWritten("u", Map.of(), "shop"))) {
            assertThat(new String(Wire.write(input), UTF_8)).matches("\\{\"kind\":\"[a-z-]+\\.v2\".*");
            assertThat(Wire.readInput(Wire.write(input))).isEqualTo(input);
        }
    }

    @Test
    void aPlainTickIsEmpty() throws Exception {
        assertThat(Wire.write(Input.Tick.PLAIN)).isEmpty();
        assertThat(Wire.readInput(Topic.EVENTS.topicName(), new byte[0])).isEqualTo(Input.Tick.PLAIN);
    }

    @Test
    void aFieldFromALaterReleaseIsIgnored() throws Exception {
        byte[] record = "{\"kind\":\"tick.v1\",\"floorMillis\":5,\"added\":{}}".getBytes(UTF_8);
        assertThat(Wire.readInput(record)).isEqualTo(new Input.Tick(5));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "4012888888881881 oops",
                "null",
                "{}",
                "{'kind':'event.v9'}",
                "{'kind':'event.v1'}",
                "{'kind':'event.v1','contentHash':'0','event':{'type':'a','id':'b','amount':'4012888888881881x'}}",
                "{'kind':'profile.v1','userId':'u','profile':{}}"
            })
    void anUnreadableRecordIsRefusedWithoutBeingQuoted(String record) {
        assertThatExceptionOfType(UnreadableRecordException.class)
                .isThrownBy(() -> Wire.readInput(
                        Topic.EVENTS.topicName(), record.replace('\'', '"').getBytes(UTF_8)))
                .withMessageNotContaining("4012");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', quoteCharacter = '`', textBlock = """
            'event.v1','contentHash':'0','event':{'type':'a','id':'b','amount':%s}                       > 1 > 1e999999999
            'profile.v1','userId':'u','profile':{'age':%s}                                               > 1 > 1e-99999999
            'fingerprint.v1','deviceId':'d','fingerprint':{'riskScore':0,'flags':[]},'signals':{'a':%s}  > 1 > 1e99999
            'past-event.v1','event':{'type':'a','id':'b'},'time':'%s-01-01T00:00:00Z'                    > 2027 > +999999999
            'policy.v1','text':'','actor':'a','features':{'f':{'fn':'last','by':['ip'],'withinMillis':1,'n':%s}} > 1 > -1
            'policy.v1','text':'','actor':'a','features':{'f':{'fn':'distinct','by':['ip'],'withinMillis':1,'field':'%s'}} > bin > x
            """)
    void aValueThatWouldStopTheJobIsUnreadable(String shape, String good, String bad) throws Exception {
        String record = "{'kind':%s}".formatted(shape).replace('\'', '"');
        assertThat(Wire.readInput(record.replace("%s", good).getBytes(UTF_8))).isNotNull();
        assertThatExceptionOfType(UnreadableRecordException.class)
                .isThrownBy(() -> Wire.readInput(record.replace("%s", bad).getBytes(UTF_8)));
    }
}
