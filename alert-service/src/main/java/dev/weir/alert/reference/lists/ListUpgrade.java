package dev.weir.alert.reference.lists;

import dev.weir.alert.ledger.Owners;
import dev.weir.alert.log.Pause;
import dev.weir.alert.reference.ReferenceLog;
import dev.weir.alert.request.Page;
import dev.weir.alert.request.Paging;
import dev.weir.alert.role.ConsolePart;
import dev.weir.model.event.Field;
import dev.weir.model.event.NormalForms;
import dev.weir.model.list.ListKey;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.jboss.logging.Logger;

/**
 * Finds the entries that an earlier release spelt otherwise: an alias of a mailbox, or a card number of twelve digits.
 * The job matches them as they are, but a search or a removal would miss them. It runs in the background at each start.
 */
@Singleton
final class ListUpgrade implements ConsolePart {
    private static final Logger LOG = Logger.getLogger(ListUpgrade.class);
    private static final Duration RETRY_PAUSE = Duration.ofSeconds(10);

    /** No merchant had entries in those releases. */
    private static final Owners INSTALLATION = Owners.exactly(null);

    private final ReferenceLog log;
    private final ListChanges changes;
    private final NormalForms forms;

    ListUpgrade(ReferenceLog log, ListChanges changes, NormalForms forms) {
        this.log = log;
        this.changes = changes;
        this.forms = forms;
        Thread thread = new Thread(this::runUntilDone, "weir-list-upgrade");
        thread.setDaemon(true);
        thread.start();
    }

    private void runUntilDone() {
        while (true) {
            try {
                for (ListSummary list : log.read(sql -> ListStore.summaries(sql, INSTALLATION))) {
                    respell(list.name(), Field.EMAIL);
                    respell(list.name(), Field.CARD_ID);
                }
                return;
            } catch (RuntimeException e) {
                LOG.debugf(
                        "The check of the lists' spellings starts again: %s",
                        e.getClass().getSimpleName());
                Pause.of(RETRY_PAUSE);
            }
        }
    }

    private void respell(String list, Field field) {
        ListStore.Search search = new ListStore.Search(list, INSTALLATION, field, "", null);
        String next = null;
        do {
            Paging paging = Paging.of(next, ListChanges.MAX_PER_CALL);
            Page<Listed> page = log.read(sql -> ListStore.page(sql, search, paging));
            Map<ListKey, ListKey> newKeys = new HashMap<>();
            for (Listed entry : page.items()) {
                String value =
                        field.equals(Field.EMAIL) ? field.identity(entry.value()) : forms.of(field, entry.value());
                if (!value.equals(entry.value())) {
                    newKeys.put(entry.key(), new ListKey(list, field, value));
                }
            }
            if (!newKeys.isEmpty()) {
                changes.respell(newKeys);
            }
            next = page.next();
        } while (next != null);
    }
}
