package dev.weir.systemtests.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.cli.client.HttpReply;
import dev.weir.cli.client.Service;
import dev.weir.systemtests.fixture.Api;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Somebody with a key, who calls the API with it and the console with a session that it began, if it can begin one. */
final class Visitor {
    private static final Pattern CSRF_TOKEN = Pattern.compile("\"Weir-CSRF\": \"(\\w+)\"");
    private static final String FORM = "application/x-www-form-urlencoded";

    private final Api api;
    private final String key;
    private Map<String, String> session = Map.of();

    Visitor(Api api, String key) {
        this.api = api;
        this.key = key;
        signIn();
    }

    boolean isSignedIn() {
        return !session.isEmpty();
    }

    HttpReply call(Route route, String target, String body) {
        if (!route.isConsole()) {
            return api.call(
                    route.service(),
                    route.method(),
                    target,
                    body.isEmpty() ? null : body,
                    "admin",
                    Map.of("Authorization", "Bearer " + key));
        }
        HttpReply reply = console(route.method(), target, body);
        if (target.endsWith("/sign-out")) {
            signIn();
        }
        return reply;
    }

    private void signIn() {
        session = Map.of();
        console("POST", "/console/sign-in", "key=" + key)
                .headers()
                .firstValue("Set-Cookie")
                .ifPresent(set -> {
                    String cookie = set.replaceFirst(";.*", "");
                    session = Map.of("Cookie", cookie);
                    Matcher token = CSRF_TOKEN.matcher(
                            console("GET", "/console/signed-in", "").body());
                    assertThat(token.find()).isTrue();
                    session = Map.of("Cookie", cookie, "Weir-CSRF", token.group(1));
                });
    }

    /** The admin's key goes along, and must open nothing here. */
    private HttpReply console(String method, String target, String form) {
        Map<String, String> headers = new HashMap<>(session);
        headers.put("Content-Type", FORM);
        return api.call(Service.ALERT, method, target, form, "admin", headers);
    }
}
