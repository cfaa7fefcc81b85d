package dev.weir.systemtests.devices;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.weir.systemtests.browser.Chromium;
import dev.weir.systemtests.browser.Firefox;
import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.Await;
import dev.weir.systemtests.fixture.Stack;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Runs the checks in sdk/checks.mjs against the real service, in two browsers. */
class SdkIT {
    @RegisterExtension
    final Chromium chromium = new Chromium();

    @TestFactory
    Stream<DynamicTest> inChromium() throws IOException {
        try (CheckSite site = new CheckSite(Stack.shared().connection())) {
            chromium.page().navigate(site.url().toString());
            return tests(site.awaitResults());
        }
    }

    @TestFactory
    Stream<DynamicTest> inFirefox() throws IOException {
        try (CheckSite site = new CheckSite(Stack.shared().connection());
                Firefox unused = new Firefox(site.url())) {
            return tests(site.awaitResults());
        }
    }

    private static Stream<DynamicTest> tests(List<CheckSite.Result> results) {
        assertThat(results).isNotEmpty();
        return results.stream().map(result -> dynamicTest(result.name(), () -> verify(result)));
    }

    private static void verify(CheckSite.Result result) {
        assertThat(result.failure()).as(result.name()).isNull();
        if (result.device() != null) {
            Api api = Stack.shared().api();
            Await.until(
                    "a fingerprint, as " + result.name(),
                    () -> api.pay("deviceId", result.device())
                            .path("fingerprint")
                            .has("riskScore"));
        }
    }
}
