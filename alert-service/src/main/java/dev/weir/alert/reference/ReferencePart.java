package dev.weir.alert.reference;

import dev.weir.ledger.follow.Located;
import dev.weir.ledger.follow.Projection;
import dev.weir.model.log.Input;
import dev.weir.model.log.Topic;
import java.util.List;
import org.jdbi.v3.core.Handle;

/** One feature's share of what the ledger holds of {@link Topic#REFERENCE}. The rules of {@link Projection#apply} hold. */
public interface ReferencePart {
    /** The batch holds the other features' inputs too. */
    void apply(List<Located<Input>> batch, Handle sql);

    /** As for these inputs, but nobody made the change: the log has dropped the records behind some rows. */
    default void forget(List<Input> removals, Handle sql) {}
}
