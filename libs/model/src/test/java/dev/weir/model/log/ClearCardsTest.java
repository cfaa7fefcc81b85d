package dev.weir.model.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.weir.model.event.CardHasher;
import dev.weir.model.event.Field;
import dev.weir.model.list.ListKey;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClearCardsTest {
    private static final String NUMBER = "500000000009";
    private static final String HASH = new CardHasher("key").protect(NUMBER);

    private final ClearCards cards = new ClearCards("key\n");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'kind':'event.v1','contentHash':'0','event':{'type':'a','id':'b','cardId':'%s'}}",
                "{'kind':'past-event.v1','time':'2027-01-01T00:00:00Z','event':{'type':'a','id':'b','cardId':'%s'}}",
                "{'kind':'list-entry.v1','list':'l','actor':'ada','entry':{'field':'cardId','value':'%s'}}",
                "{'kind':'list-entry-deleted.v1','actor':'ada','key':{'list':'l','field':'cardId','value':'%s'}}"
            })
    void aClearNumberReadsAsItsHashAndNeedsTheKey(String shape) throws Exception {
        assertThat(cards.hashedIn(input(shape, NUMBER))).isEqualTo(input(shape, HASH));
        assertThat(new ClearCards(null).hashedIn(input(shape, "500000000008"))).isEqualTo(input(shape, "500000000008"));
        assertThatIllegalStateException()
                .isThrownBy(() -> new ClearCards(null).hashedIn(input(shape, NUMBER)))
                .withMessageContaining("WEIR_CARD_HASH_KEY")
                .withMessageNotContaining(NUMBER);
    }

    @Test
    void weirsOwnRemovalOfTheClearEntryLeavesTheHashedOne() {
        Input removal = new Input.ListEntryDeleted(new ListKey("l", Field.CARD_ID, NUMBER), Engine.ACTOR);

        assertThat(cards.hashedIn(removal)).isEqualTo(Input.Tick.PLAIN);
    }

    private static Input input(String shape, String card) throws UnreadableRecordException {
        return Wire.readInput(shape.replace("%s", card).replace('\'', '"').getBytes(UTF_8));
    }
}
