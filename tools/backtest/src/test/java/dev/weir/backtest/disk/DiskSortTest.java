package dev.weir.backtest.disk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.model.event.EventKey;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DiskSortTest {
    private record Item(long time, int number) {}

    /** In memory, in a few runs, and in so many that they are merged on the way. */
    @ParameterizedTest
    @ValueSource(ints = {1 << 20, 50_000, 700})
    void equalsAStableSortInMemory(int memoryBytes) {
        Random random = new Random(7);
        List<Item> expected = new ArrayList<>();
        List<Item> sorted = new ArrayList<>();
        try (DiskSort sort = new DiskSort(memoryBytes)) {
            for (int number = 0; number < 4000; number++) {
                Item item = new Item(random.nextInt(600) - 300L, number);
                expected.add(item);
                sort.add(
                        SortKeys.of(item.time()),
                        ByteBuffer.allocate(4).putInt(number).array());
            }
            sort.sorted()
                    .forEachRemaining(entry -> sorted.add(new Item(
                            SortKeys.timeMillis(entry.key()),
                            ByteBuffer.wrap(entry.value()).getInt())));
        }
        expected.sort(Comparator.comparingLong(Item::time));
        assertThat(sorted).isEqualTo(expected);
    }

    @Test
    void anEventsKeysStayTogetherEvenIfAnotherIdStartsWithItsOwn() {
        byte[] late = SortKeys.of(new EventKey("login", "a"), Long.MAX_VALUE);
        byte[] longer = SortKeys.of(new EventKey("login", "a "), Long.MIN_VALUE);

        assertThat(Arrays.compareUnsigned(late, longer)).isNegative();
        assertThat(SortKeys.sameEvent(late, longer)).isFalse();
        assertThat(SortKeys.sameEvent(late, SortKeys.of(new EventKey("login", "a"), 5)))
                .isTrue();
    }
}
