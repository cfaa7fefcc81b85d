package dev.weir.systemtests.devices;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.systemtests.browser.Chromium;
import dev.weir.systemtests.browser.Prerequisites;
import dev.weir.systemtests.fixture.Cli;
import dev.weir.systemtests.fixture.Stack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VisitorIdIT {
    @RegisterExtension
    final Chromium chromium = new Chromium();

    @ParameterizedTest
    @ValueSource(
            strings = {"@fingerprintjs/fingerprintjs/dist/fp.min.js", "@thumbmarkjs/thumbmarkjs/dist/thumbmark.umd.js"})
    void aRealLibrarysIdReachesTheDecision(String library) throws IOException {
        Path file = Cli.HOME.resolve("fingerprint-service/node_modules").resolve(library);
        Prerequisites.require(Files.exists(file), "no " + library + ": run 'npm ci' in fingerprint-service");
        try (MerchantSite site = new MerchantSite(Stack.shared().connection(), chromium.page())) {
            site.serve("/library.js", Files.readString(file));
            site.open(MerchantSite.TAG + "<script defer src='/library.js'></script>");

            String visitorId = site.accepted(2).path("visitorId").asText();

            assertThat(visitorId).matches("[0-9a-f]{32}");
            assertThat(Stack.shared()
                            .api()
                            .pay("deviceId", site.field())
                            .at("/fingerprint/visitorId")
                            .asText())
                    .isEqualTo(visitorId);
        }
    }
}
