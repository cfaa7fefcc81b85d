package dev.weir.systemtests.access;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaMethod;
import com.tngtech.archunit.core.domain.properties.HasAnnotations;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.weir.cli.client.Service;
import dev.weir.systemtests.fixture.Cli;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** A resource method of a service, found in its compiled classes. */
record Route(Service service, String method, String template) {
    private static final String ANNOTATIONS = "jakarta.ws.rs.";
    private static final List<String> METHODS = List.of("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS");
    private static final Pattern VARIABLE = Pattern.compile("\\{[^}]*}");

    static List<Route> all() {
        ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
        List<Route> routes = new ArrayList<>();
        for (Service service : Service.values()) {
            Path classes = Cli.HOME.resolve(service.processName()).resolve("target/classes");
            for (JavaClass type : new ClassFileImporter().importPath(classes)) {
                for (JavaMethod handler : type.getMethods()) {
                    METHODS.stream()
                            .filter(method -> handler.isAnnotatedWith(ANNOTATIONS + method))
                            .forEach(method ->
                                    routes.add(new Route(service, method, joined(pathOf(type), pathOf(handler)))));
                }
            }
        }
        return routes;
    }

    /** As the server chooses: of those that match, the one with the most fixed text. */
    static Optional<Route> serving(String method, String path, List<Route> routes) {
        return routes.stream()
                .filter(route -> route.method.equals(method) && path.matches(route.pattern()))
                .max(Comparator.comparingInt(
                        route -> VARIABLE.matcher(route.template).replaceAll("").length()));
    }

    boolean isConsole() {
        return template.startsWith("/console");
    }

    private String pattern() {
        return VARIABLE.matcher(template).replaceAll("[^/]+");
    }

    private static String pathOf(HasAnnotations<?> element) {
        return element.tryGetAnnotationOfType(ANNOTATIONS + "Path")
                .flatMap(path -> path.get("value"))
                .map(Object::toString)
                .orElse("");
    }

    private static String joined(String outer, String inner) {
        return ("/" + outer + "/" + inner).replaceAll("/+", "/").replaceFirst("(?<=.)/$", "");
    }
}
