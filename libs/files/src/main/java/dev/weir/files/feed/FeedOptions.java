package dev.weir.files.feed;

import dev.weir.model.event.Field;
import dev.weir.model.input.MalformedInputException;
import org.jspecify.annotations.Nullable;

/**
 * How to read a feed.
 *
 * @param column a heading or a number from 1; or two of them around "..", for the start and the end of ranges
 * @param prefix the word that starts each line with a value, in a feed that has other lines too
 */
public record FeedOptions(
        Field field, @Nullable String column, @Nullable String prefix, boolean includePrivate) {
    public FeedOptions {
        if (column != null && prefix != null) {
            throw new MalformedInputException("give --column or --prefix, but not both");
        }
        if (column != null && column.contains("..") && !Ranges.existFor(field)) {
            throw new MalformedInputException("--column takes a start and an end only for ip and bin");
        }
    }
}
