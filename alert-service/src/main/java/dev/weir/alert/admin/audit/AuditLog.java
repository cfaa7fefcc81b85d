package dev.weir.alert.admin.audit;

import dev.weir.alert.ledger.LedgerFollowers;
import dev.weir.alert.ledger.LedgerSpan;
import dev.weir.alert.log.TopicFacts;
import dev.weir.alert.reference.ReferenceLog;
import dev.weir.alert.request.Page;
import dev.weir.alert.request.Paging;
import dev.weir.alert.review.EventLedger;
import dev.weir.alert.role.ConsolePart;
import dev.weir.kit.auth.Caller;
import dev.weir.ledger.Database;
import dev.weir.ledger.follow.Follower;
import dev.weir.model.event.CardNumbers;
import dev.weir.model.event.Field;
import dev.weir.model.event.NormalForms;
import dev.weir.model.input.Fields;
import dev.weir.model.merchant.MerchantScope;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;

/** Every change to policy, lists, endpoints, keys, alerts and settings. It is built from the topics, and never expires. */
@Singleton
public final class AuditLog implements ConsolePart {
    private final Caller caller;
    private final NormalForms forms;
    private final ReferenceLog reference;
    private final TopicFacts topics;
    private final Follower follower;
    private final Follower actions;

    AuditLog(
            Caller caller,
            NormalForms forms,
            ReferenceLog reference,
            TopicFacts topics,
            LedgerFollowers followers,
            Database database,
            LedgerSpan span,
            EventLedger events) {
        this.caller = caller;
        this.forms = forms;
        this.reference = reference;
        this.topics = topics;
        this.follower = followers.start(new AuditProjection());
        this.actions = events.actions();
        span.expireWith(
                end -> database.write(follower.name(), sql -> AuditTable.forgetDetailsBefore(sql, end.millis())));
    }

    /** Newest first, within the caller's scope. Changes to keys and endpoints are answered without waiting for their lines, so this waits. */
    public Page<AuditLine> page(AuditFilter filter, Paging paging) {
        MerchantScope scope = caller.scope();
        String text = filter.text();
        AuditFilter wanted = text == null ? filter : filter.withText(searchable(text));
        Map<TopicPartition, Long> ends = topics.ends(follower.topics());
        List<Follower> writers = List.of(follower, actions);
        writers.forEach(writer -> writer.await(ends));
        return reference.readWith(writers, sql -> AuditTable.page(sql, wanted, scope, paging));
    }

    /** The log has a card number only as its hash, or masked in a comment. */
    public String searchable(String text) {
        return CardNumbers.occurIn(text)
                ? CardNumbers.masked(forms.of(Field.CARD_ID, Fields.identifier("q", text)))
                : text;
    }
}
