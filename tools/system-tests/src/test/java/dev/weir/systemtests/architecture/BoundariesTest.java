package dev.weir.systemtests.architecture;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static java.util.stream.Collectors.toSet;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.weir.systemtests.fixture.Cli;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What each module may depend on. The classes are read from the modules' build folders. */
class BoundariesTest {
    private static final Pattern IMPURE = Pattern.compile(String.join(
            "|",
            "java\\.lang\\.System\\.(currentTimeMillis|nanoTime)\\(.*",
            "java\\.time\\.\\w+\\.now\\(.*",
            "java\\.time\\.(Clock|InstantSource)\\..*",
            "java\\.util\\.(Date\\.<init>\\(\\)|Calendar\\.getInstance.*|UUID\\.randomUUID.*)",
            "java\\..*[Rr]andom\\w*[.(].*",
            "org\\.apache\\.flink\\..*(ProcessingTime|TimeToLive).*"));

    @BeforeAll
    static void readOnlyWeirsOwnClasses() {
        ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
    }

    @ParameterizedTest
    @CsvSource({
        "libs/model,          model",
        "libs/files,          files model",
        "libs/kafka,          kafka model",
        "libs/warm-up,        warmup kafka model",
        "libs/policy,         policy model",
        "libs/service-kit,    kit warmup kafka model",
        "libs/ledger,         ledger kafka model",
        "libs/decision-index, index ledger kit kafka model",
        "ingest-service,      ingest index ledger kit warmup kafka model",
        "fingerprint-service, fingerprint kit warmup kafka model",
        "alert-service,       alert files index ledger kit policy warmup kafka model",
        "join-job,            job policy warmup kafka model",
        "tools/backtest,      backtest files job policy kafka model",
        "tools/cli,           cli backtest files policy kafka model",
        "tools/stack,         stack cli kafka model"
    })
    void aModuleUsesOnlyTheLibrariesBelowIt(String module, String allowed) {
        Set<String> parts = Stream.of(allowed.split(" ")).collect(toSet());
        noClasses()
                .should()
                .dependOnClassesThat(describe(
                        "are Weir's, but not in " + parts,
                        target -> target.getPackageName().startsWith("dev.weir.")
                                && !parts.contains(target.getPackageName().split("\\.", -1)[2])))
                .check(read(module));
    }

    @Test
    void theModelAndThePolicyArePlainJava() {
        classes()
                .should()
                .onlyDependOnClassesThat()
                .resideOutsideOfPackages(
                        "io.quarkus..",
                        "io.smallrye..",
                        "io.vertx..",
                        "jakarta..",
                        "org.apache.flink..",
                        "org.apache.kafka..",
                        "org.eclipse.microprofile..",
                        "redis..",
                        "java.net.http..")
                .check(read("libs/model", "libs/files", "libs/policy"));
    }

    /** But for the classes that decide only when something is done, and never with what result. */
    @Test
    void theJobThePolicyAndTheModelReadNoClockAndNoRandomNumber() {
        noClasses()
                .that()
                .haveNameNotMatching(".*\\.(Pacer|CopyPace|Shuffle\\$Pack)")
                .should()
                .accessTargetWhere(describe("reads a clock or a random number", BoundariesTest::isImpure))
                .because("a decision is a pure function of the log")
                .check(read("join-job", "libs/policy", "libs/model"));
    }

    private static boolean isImpure(JavaAccess<?> access) {
        return IMPURE.matcher(access.getTarget().getFullName()).matches();
    }

    private static JavaClasses read(String... modules) {
        return new ClassFileImporter()
                .importPaths(Stream.of(modules)
                        .map(module -> Cli.HOME.resolve(module).resolve("target/classes"))
                        .toList());
    }
}
