package dev.weir.alert.console.session;

import static java.util.Objects.requireNonNull;

import dev.weir.alert.console.web.Frame;
import dev.weir.alert.console.web.Note;
import dev.weir.alert.console.web.Replies;
import dev.weir.kit.auth.Role;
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
    private final SecurityIdentity caller;

    Visit(Sessions sessions, SessionToken token, SecurityIdentity caller) {
        this.sessions = sessions;
        this.token = token;
        this.caller = caller;
    }

    public static Visit of(RoutingContext http) {
        return requireNonNull(http.get(ATTRIBUTE), "only a page behind the sign-in has a visit");
    }

    /** It asks nothing of Redis, which may be what failed. */
    public static Frame frameOfError(RoutingContext http) {
        Visit visit = http.get(ATTRIBUTE);
        return visit == null ? Frame.STRANGER : visit.frame("", List.of());
    }

    /** The key's name. */
    public String actor() {
        return caller.getPrincipal().getName();
    }

    public Frame frame(String section) {
        return frame(section, sessions.takeNotes(token));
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
    SecurityIdentity attachTo(RoutingContext http) {
        http.put(ATTRIBUTE, this);
        return caller;
    }

    void end() {
        sessions.end(token);
    }

    private Frame frame(String section, List<Note> notes) {
        return new Frame(section, actor(), caller.hasRole(Role.ADMIN.jsonName()), token.csrfToken(), notes);
    }
}
