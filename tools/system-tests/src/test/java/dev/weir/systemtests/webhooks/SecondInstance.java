package dev.weir.systemtests.webhooks;

import dev.weir.cli.client.Service;
import dev.weir.systemtests.fixture.ExtraService;
import dev.weir.systemtests.fixture.Stack;
import java.io.IOException;
import java.net.URI;
import java.util.Map;

/** One more alert-service, ready from the start. It stops in order, so that the first takes its work back at once. */
public final class SecondInstance implements AutoCloseable {
    private final ExtraService service;

    public SecondInstance(Stack stack) throws IOException {
        service = new ExtraService(stack, Service.ALERT, Map.of());
        try {
            awaitReady();
        } catch (AssertionError e) {
            service.close();
            throw e;
        }
    }

    public URI url() {
        return service.url();
    }

    void awaitReady() {
        service.awaitReady();
    }

    @Override
    public void close() {
        try (service) {
            service.beginShutdown();
            service.logAfterExit();
        }
    }
}
