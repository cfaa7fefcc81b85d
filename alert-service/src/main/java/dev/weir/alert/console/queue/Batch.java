package dev.weir.alert.console.queue;

import dev.weir.alert.console.web.Formats;
import dev.weir.alert.reference.lists.Block;
import dev.weir.alert.request.Paging;
import dev.weir.alert.review.alerts.AlertDesk;
import dev.weir.alert.review.alerts.Selection;
import dev.weir.kit.http.ProblemException;
import dev.weir.model.input.InvalidInputException;
import dev.weir.model.list.ListKey;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One action on many alerts, which the desk takes a thousand at a time.
 *
 * @param blocks what first came of each value
 * @param unfinished why it stopped short, if it did
 */
record Batch(int alerts, List<Block> blocks, @Nullable String unfinished) {
    /** A failure is thrown only if nothing was done, because the analyst must learn of what was. */
    static Batch run(List<Selection> selections, Function<Selection, AlertDesk.Done> action, int most) {
        Deque<Selection> waiting = new ArrayDeque<>(selections);
        Map<ListKey, Block> blocks = new LinkedHashMap<>();
        int alerts = 0;
        String unfinished = null;
        try {
            while (!waiting.isEmpty() && alerts < most) {
                Selection selection = waiting.pop();
                AlertDesk.Done done = action.apply(selection);
                alerts += done.alerts();
                if (done.blocks() != null) {
                    done.blocks()
                            .forEach(block -> blocks.putIfAbsent(block.entry().keyIn(""), block));
                }
                if (done.next() != null && selection instanceof Selection.Matching matching) {
                    waiting.push(new Selection.Matching(matching.filter(), Paging.id(done.next())));
                }
            }
            if (!waiting.isEmpty()) {
                unfinished = "one step takes about " + Formats.counted("alert", most);
            }
        } catch (InvalidInputException | ProblemException e) {
            if (alerts == 0) {
                throw e;
            }
            unfinished = e.getMessage();
        }
        return new Batch(alerts, List.copyOf(blocks.values()), unfinished);
    }
}
