package dev.weir.alert.console.lists;

import static java.util.Objects.requireNonNull;

import dev.weir.alert.console.session.Visit;
import dev.weir.alert.console.web.Form;
import dev.weir.alert.console.web.Formats;
import dev.weir.alert.console.web.Links;
import dev.weir.alert.console.web.Note;
import dev.weir.alert.reference.lists.ListChanges;
import dev.weir.alert.reference.lists.Listed;
import dev.weir.alert.reference.lists.ShownChange;
import dev.weir.kit.auth.KnowsScopes;
import dev.weir.model.event.Field;
import dev.weir.model.event.NormalForms;
import dev.weir.model.input.Fields;
import dev.weir.model.list.ListEntry;
import dev.weir.model.list.ListEntryReader;
import dev.weir.model.list.ListKey;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** Changes one entry of a list. A row's buttons act only on the entry as that row showed it. */
@RolesAllowed("reviewer")
@KnowsScopes
@Path(Links.LISTS + "/entry")
public class EntryActions {
    private final ListChanges changes;
    private final ListEntryReader reader;
    private final Clock clock;

    EntryActions(ListChanges changes, NormalForms forms, Clock clock) {
        this.changes = changes;
        this.reader = new ListEntryReader(forms);
        this.clock = clock;
    }

    /** Like a block, it never shortens an entry that is there. */
    @POST
    @Path("add")
    public Response add(byte[] body, RoutingContext http) {
        Visit visit = Visit.of(http);
        Form form = Form.of(body);
        ListKey key = key(form);
        String value = reader.value(key.field(), form.required("value"));
        ListEntry entry = new ListEntry(
                key.field(), value, null, ListForms.end(form, clock.instant()), form.text("reason"), key.merchantId());
        return visit.done(changes.block(key.list(), List.of(entry), null, visit.actor()).stream()
                .map(block -> Note.of(key.list(), block))
                .toList());
    }

    @POST
    @Path("expire")
    public Response expire(byte[] body, RoutingContext http) {
        Visit visit = Visit.of(http);
        Form form = Form.of(body);
        ListKey key = key(form);
        Instant now = clock.instant().truncatedTo(ChronoUnit.MILLIS);
        return visit.done(told(key, changes.endShown(key, shown(form), now, visit.actor()), "has expired"));
    }

    @POST
    @Path("end")
    public Response end(byte[] body, RoutingContext http) {
        Visit visit = Visit.of(http);
        Form form = Form.of(body);
        ListKey key = key(form);
        Instant until = ListForms.endDate(form, clock.instant());
        ShownChange change = changes.endShown(key, shown(form), until, visit.actor());
        return visit.done(told(key, change, "is on the list %s until %s".formatted(key.list(), Formats.shown(until))));
    }

    @POST
    @Path("remove")
    public Response remove(byte[] body, RoutingContext http) {
        Visit visit = Visit.of(http);
        Form form = Form.of(body);
        ListKey key = key(form);
        return visit.done(told(key, changes.removeShown(key, shown(form), visit.actor()), "is removed"));
    }

    private String told(ListKey key, ShownChange change, String done) {
        String subject = Note.subject(key);
        return switch (change.effect()) {
            case DONE -> subject + " " + done + ".";
            case GONE -> "Nothing was changed. %s was no longer on the list %s.".formatted(subject, key.list());
            case CHANGED -> "Nothing was changed. " + subject + " " + rewriting(requireNonNull(change.entry()));
        };
    }

    private String rewriting(Listed entry) {
        Instant until = entry.validUntil();
        String what = entry.hasExpired(clock.instant())
                ? "was ended"
                : "was listed " + (until == null ? "for ever" : "until " + Formats.shown(until));
        return "%s by %s at %s, after your page was drawn%s"
                .formatted(
                        what,
                        entry.actor(),
                        Formats.shown(entry.time()),
                        entry.reason() == null ? "." : ". Reason: " + entry.reason());
    }

    private static Instant shown(Form form) {
        return Fields.time("shown", form.required("shown"));
    }

    private ListKey key(Form form) {
        Field field = ListForms.field(form);
        return new ListKey(
                ListEntryReader.listName(form.required("list")),
                field,
                reader.searched(field, form.required("value")),
                ListForms.merchantId(form));
    }
}
