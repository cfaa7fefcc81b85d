package dev.weir.systemtests.browser;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.ColorScheme;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;

/**
 * Gives each test a page in a new profile, and fails the test if an error or a rejection goes uncaught there. Hold it
 * in a field with {@code @RegisterExtension}.
 */
public final class Chromium implements BeforeEachCallback, AfterEachCallback {
    private static final Map<String, Integer> WIDTHS = Map.of("wide", 1280, "narrow", 360);
    private static final int HEIGHT = 720;

    private final List<String> uncaught = new ArrayList<>();
    private Page page;

    @Override
    public void beforeEach(ExtensionContext test) {
        Optional<Path> executable = SharedBrowser.executable();
        Prerequisites.require(executable.isPresent(), "no Chromium: put it on PATH, or name it in WEIR_CHROMIUM");
        SharedBrowser browser = test.getRoot()
                .getStore(Namespace.GLOBAL)
                .computeIfAbsent(
                        SharedBrowser.class, key -> new SharedBrowser(executable.orElseThrow()), SharedBrowser.class);
        uncaught.clear();
        page = browser.newProfile().newPage();
        page.onPageError(uncaught::add);
    }

    @Override
    public void afterEach(ExtensionContext test) {
        if (page != null) {
            page.context().close();
            assertThat(uncaught).as("errors thrown into the page").isEmpty();
        }
    }

    public Page page() {
        return page;
    }

    /** Saves the page in target/screenshots, wide and narrow, light and dark, and checks that none scrolls sideways. */
    public void screenshots(String name) {
        WIDTHS.forEach((label, width) -> {
            page.setViewportSize(width, HEIGHT);
            screenshot(name + "-" + label + "-dark", ColorScheme.DARK);
            Path file = screenshot(name + "-" + label, ColorScheme.LIGHT);
            assertThat((int) page.evaluate("document.documentElement.scrollWidth"))
                    .as("the width of %s", file)
                    .isLessThanOrEqualTo(width);
        });
        page.setViewportSize(WIDTHS.get("wide"), HEIGHT);
    }

    private Path screenshot(String name, ColorScheme scheme) {
        Path file = Path.of("target/screenshots", name + ".png");
        page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(scheme));
        page.screenshot(new Page.ScreenshotOptions().setFullPage(true).setPath(file));
        return file;
    }
}
