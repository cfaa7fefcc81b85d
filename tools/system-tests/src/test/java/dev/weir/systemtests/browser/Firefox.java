package dev.weir.systemtests.browser;

import com.sun.net.httpserver.HttpServer;
import dev.weir.systemtests.fixture.Cli;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The machine's own Firefox, headless on one page until it is closed. Playwright cannot drive it, so the page must work
 * by itself. It looks up no names, and all that it asks of other hosts goes to a proxy that serves nothing.
 */
public final class Firefox implements AutoCloseable {
    private static final String PREFERENCES = """
            user_pref("network.proxy.type", 1);
            user_pref("network.proxy.http", "127.0.0.1");
            user_pref("network.proxy.http_port", %1$s);
            user_pref("network.proxy.ssl", "127.0.0.1");
            user_pref("network.proxy.ssl_port", %1$s);
            user_pref("network.proxy.allow_bypass", false);
            user_pref("network.proxy.failover_direct", false);
            user_pref("network.dns.disabled", true);
            user_pref("network.trr.mode", 5);
            user_pref("network.captive-portal-service.enabled", false);
            user_pref("network.connectivity-service.enabled", false);
            user_pref("network.manage-offline-status", false);
            user_pref("media.peerconnection.enabled", false);
            user_pref("app.normandy.enabled", false);
            user_pref("datareporting.healthreport.uploadEnabled", false);
            user_pref("datareporting.policy.dataSubmissionEnabled", false);
            user_pref("toolkit.telemetry.shutdownPingSender.enabled", false);
            user_pref("browser.preonboarding.enabled", false);
            user_pref("termsofuse.bypassNotification", true);
            user_pref("browser.aboutwelcome.enabled", false);
            user_pref("browser.newtabpage.enabled", false);
            user_pref("browser.startup.homepage_override.mstone", "ignore");
            user_pref("dom.ipc.processPrelaunch.enabled", false);
            """;

    private final HttpServer proxy;
    private final Process process;

    /** @param page on 127.0.0.1 */
    public Firefox(URI page) throws IOException {
        Optional<Path> executable = Executables.find("WEIR_FIREFOX", List.of("firefox-esr", "firefox"));
        Prerequisites.require(executable.isPresent(), "no Firefox: put it on PATH, or name it in WEIR_FIREFOX");
        proxy = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        proxy.start();
        Path profile = Cli.scratch("firefox");
        Files.writeString(
                profile.resolve("user.js"),
                PREFERENCES.formatted(proxy.getAddress().getPort()));
        ProcessBuilder command = new ProcessBuilder(
                        executable.orElseThrow().toString(),
                        "--headless",
                        "--no-remote",
                        "--profile",
                        profile.toString(),
                        page.toString())
                .redirectErrorStream(true)
                .redirectOutput(profile.resolve("firefox.log").toFile());
        command.environment().put("HOME", profile.toString());
        command.environment().put("MOZ_DISABLE_NONLOCAL_CONNECTIONS", "1");
        command.environment().put("MOZ_CRASHREPORTER_DISABLE", "1");
        process = command.start();
    }

    @Override
    public void close() {
        List<ProcessHandle> children = process.descendants().toList();
        process.destroyForcibly().onExit().join();
        children.forEach(ProcessHandle::destroyForcibly);
        proxy.stop(0);
    }
}
