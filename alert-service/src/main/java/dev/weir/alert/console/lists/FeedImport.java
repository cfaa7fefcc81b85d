package dev.weir.alert.console.lists;

import dev.weir.alert.console.session.Visit;
import dev.weir.alert.console.web.Form;
import dev.weir.alert.console.web.Links;
import dev.weir.alert.console.web.Note;
import dev.weir.alert.reference.lists.ListChanges;
import dev.weir.files.feed.Feed;
import dev.weir.files.feed.FeedOptions;
import dev.weir.files.text.TextFile;
import dev.weir.kit.auth.KnowsScopes;
import dev.weir.kit.http.BodyLimit;
import dev.weir.kit.http.ProblemException;
import dev.weir.model.event.Field;
import dev.weir.model.event.NormalForms;
import dev.weir.model.input.InvalidInputException;
import dev.weir.model.input.UnavailableException;
import dev.weir.model.list.ListEntry;
import dev.weir.model.list.ListEntryReader;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Imports a pasted or chosen feed, read just as "weir list import" reads it. */
@RolesAllowed("reviewer")
@KnowsScopes
@Path(Links.LISTS + "/import")
public class FeedImport {
    private static final int MAX_LINES = 50_000;
    private static final int MAX_PROBLEMS_TOLD = 5;

    private final ListChanges changes;
    private final ListEntryReader reader;
    private final Clock clock;

    FeedImport(ListChanges changes, NormalForms forms, Clock clock) {
        this.changes = changes;
        this.reader = new ListEntryReader(forms);
        this.clock = clock;
    }

    @POST
    @BodyLimit(4 << 20)
    public Response submit(byte[] body, RoutingContext http) {
        Visit visit = Visit.of(http);
        Form form = Form.of(body);
        String list = ListEntryReader.listName(form.required("list"));
        Field field = ListForms.field(form);
        Instant until = ListForms.end(form, clock.instant());
        String merchantId = ListForms.merchantId(form);
        String reason = form.text("reason");
        List<String> problems = new ArrayList<>();
        Feed feed = read(form, field, problems);
        List<ListEntry> entries = feed.values().stream()
                .map(value -> new ListEntry(field, reader.value(field, value), null, until, reason, merchantId))
                .toList();

        List<Note> notes = new ArrayList<>(List.of(write(list, entries, visit.actor())));
        if (!problems.isEmpty()) {
            notes.add(Note.of(
                    "Skipped lines: %,d unreadable, %,d private.".formatted(feed.badLines(), feed.privateRanges())));
            problems.stream().limit(MAX_PROBLEMS_TOLD).map(Note::of).forEach(notes::add);
        }
        return visit.done(notes);
    }

    private static Feed read(Form form, Field field, List<String> problems) {
        String text = form.document("feed");
        if (text.lines().count() > MAX_LINES) {
            throw new InvalidInputException(
                    "feed", "has more than " + MAX_LINES + " lines: load it with weir list import");
        }
        FeedOptions options = new FeedOptions(field, form.text("column"), form.text("prefix"), form.has("private"));
        Feed feed = Feed.read(TextFile.of("the feed", text), options, problems::add);
        if (feed.values().isEmpty()) {
            throw new InvalidInputException(
                    "feed",
                    "is not a list of " + field + " values, so nothing was imported"
                            + (problems.isEmpty() ? "" : "; " + problems.get(0)));
        }
        return feed;
    }

    private Note write(String list, List<ListEntry> entries, String actor) {
        String importId = ListChanges.newImportId();
        int written = 0;
        int unchanged = 0;
        int kept = 0;
        for (int from = 0; from < entries.size(); from += ListChanges.MAX_PER_CALL) {
            try {
                ListChanges.Written done = changes.write(
                        list,
                        entries.subList(from, Math.min(entries.size(), from + ListChanges.MAX_PER_CALL)),
                        importId,
                        actor);
                written += done.written();
                unchanged += done.unchanged();
                kept += done.kept();
            } catch (ProblemException | UnavailableException e) {
                if (from == 0) {
                    throw e;
                }
                return Note.of("Only the first %,d of %,d values were imported. Of the rest: %s."
                        .formatted(from, entries.size(), e.getMessage()));
            }
        }
        return Note.of("Imported into %s: %,d written, %,d unchanged, %,d kept as written by hand."
                .formatted(list, written, unchanged, kept));
    }
}
