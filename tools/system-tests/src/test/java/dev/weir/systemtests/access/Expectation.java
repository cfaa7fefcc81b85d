package dev.weir.systemtests.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/** One line of routes.txt, which explains its columns. */
record Expectation(List<String> roles, String merchants, String method, String target, String body) {
    private static final List<String> STAFF = List.of("viewer", "reviewer", "analyst", "admin");

    static List<Expectation> all() {
        try {
            return Resources.readLines(Resources.getResource("access/routes.txt"), UTF_8).stream()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .map(line -> (line + " ").split(" +", 5))
                    .map(words -> new Expectation(
                            List.of(words[0].split(",", -1)), words[1], words[2], words[3], words[4].strip()))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String path() {
        return target.replaceFirst("\\?.*", "");
    }

    boolean isPublic() {
        return roles.contains("anybody");
    }

    boolean admits(String role) {
        return role.equals("admin")
                || roles.stream()
                        .anyMatch(lowest -> lowest.equals(role)
                                || (STAFF.contains(lowest) && STAFF.indexOf(role) > STAFF.indexOf(lowest)));
    }

    @Override
    public String toString() {
        return (method + " " + target + " " + body).strip();
    }
}
