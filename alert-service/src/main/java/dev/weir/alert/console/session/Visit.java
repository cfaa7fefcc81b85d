package dev.weir.alert.console.session;

import static java.util.Objects.requireNonNull;

import dev.weir.alert.console.web.Frame;
import dev.weir.alert.console.web.Links;
import dev.weir.alert.console.web.Note;
import dev.weir.alert.console.web.Replies;
import dev.weir.kit.auth.Caller;
import dev.weir.kit.http.Query;
import dev.weir.model.input.Fields;
import dev.weir.model.input.InvalidInputException;
import io.quarkus.security.identity.SecurityIdentity;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.core.Response;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A request within a session. */
public final class Visit {
    private static final String ATTRIBUTE = Visit.class.getName();

    private final Sessions sessions;
    private final SessionToken token;
    private final Caller caller;
    private final RoutingContext http;

    Visit(Sessions sessions, SessionToken token, Caller caller, RoutingContext http) {
        this.sessions = sessions;
        this.token = token;
        this.caller = caller;
        this.http = http;
    }

    public static Visit of(RoutingContext http) {
        return requireNonNull(http.get(ATTRIBUTE), "only a page behind the sign-in has a visit");
    }

    /** It asks nothing of Redis, which may be what failed. */
    public static Frame frameOfError(RoutingContext http) {
        Visit visit = http.get(ATTRIBUTE);
        if (visit == null) {
            return Frame.STRANGER;
        }
        try {
            return visit.bareFrame();
        } catch (InvalidInputException | IllegalArgumentException wrongQuery) {
            return new Frame("", visit.caller, null, visit.token.csrfToken(), List.of());
        }
    }

    public Caller caller() {
        return caller;
    }

    /** The name of the key or the person. */
    public String actor() {
        return caller.name();
    }

    /** The merchant that the page's address names. It may lie outside the caller's scope. */
    public @Nullable String merchantId() {
        String chosen = Query.lenient(http).text(Links.MERCHANT);
        return chosen == null ? null : Fields.identifier(Links.MERCHANT, chosen);
    }

    public Frame frame(String section) {
        return new Frame(section, caller, merchantId(), token.csrfToken(), sessions.takeNotes(token));
    }

    /** For a part of a page. It leaves the notes for the next whole one. */
    public Frame bareFrame() {
        return new Frame("", caller, merchantId(), token.csrfToken(), List.of());
    }

    /** Loads the page again, with these notes at its top. */
    public Response done(List<Note> notes) {
        sessions.leaveNotes(token, notes);
        return Replies.reload().build();
    }

    public Response done(String note) {
        return done(List.of(Note.of(note)));
    }

    /** Opens another page, with this note at its top. */
    public Response doneAndOpen(String path, String note) {
        sessions.leaveNotes(token, List.of(Note.of(note)));
        return Replies.open(path);
    }

    boolean isCsrfToken(@Nullable String sent) {
        return token.isCsrfToken(sent);
    }

    /** Returns who is visiting. */
    SecurityIdentity attach() {
        http.put(ATTRIBUTE, this);
        return caller.identity();
    }

    void end() {
        sessions.end(token);
    }
}
