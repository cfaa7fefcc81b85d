package dev.weir.stack.up;

import dev.weir.cli.BadInputException;
import dev.weir.cli.CommandFailedException;
import dev.weir.cli.client.Service;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.OptionalInt;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;

/** The twenty loopback ports of a local stack. */
public record Ports(int first) {
    public static final String HOST = "127.0.0.1";
    public static final int COUNT = 20;

    private static final int LAST_PORT = 65_535;

    /** Below the ports that systems hand to outgoing connections. */
    private static final int SPARE_FROM = 30_000;

    private static final int SPARE_BLOCKS = 100;

    public Ports {
        if (first < 1 || first > LAST_PORT - COUNT + 1) {
            throw new BadInputException("--port must be from 1 to " + (LAST_PORT - COUNT + 1));
        }
    }

    public static Ports anyFree() {
        int offset = ThreadLocalRandom.current().nextInt(SPARE_BLOCKS);
        return IntStream.range(0, SPARE_BLOCKS)
                .mapToObj(block -> new Ports(SPARE_FROM + (offset + block) % SPARE_BLOCKS * COUNT))
                .filter(ports -> ports.firstTaken().isEmpty())
                .findFirst()
                .orElseThrow(() -> new CommandFailedException("found no " + COUNT + " free ports in a row"));
    }

    public int of(Service service) {
        return switch (service) {
            case INGEST -> first;
            case FINGERPRINT -> first + 1;
            case ALERT -> first + 2;
        };
    }

    public URI url(Service service) {
        return URI.create("http://" + HOST + ":" + of(service));
    }

    public int redis() {
        return first + 3;
    }

    public int kafka() {
        return first + 4;
    }

    public int kafkaController() {
        return first + 5;
    }

    public int shop() {
        return first + 6;
    }

    public int demoWebhooks() {
        return first + 7;
    }

    /** The first of the job's five. */
    public int job() {
        return first + 10;
    }

    public static InetSocketAddress address(int port) {
        return new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
    }

    public static boolean isListening(int port) {
        try (Socket socket = new Socket()) {
            socket.connect(address(port));
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    void requireFree() {
        firstTaken().ifPresent(port -> {
            throw new BadInputException(
                    "port %d is in use or not allowed; the stack needs %d to %d: choose others with --port"
                            .formatted(port, first, first + COUNT - 1));
        });
    }

    private OptionalInt firstTaken() {
        return IntStream.range(first, first + COUNT)
                .filter(port -> !isFree(port))
                .findFirst();
    }

    private static boolean isFree(int port) {
        try (ServerSocket socket = new ServerSocket()) {
            socket.bind(address(port));
            return true;
        } catch (IOException e) {
            return false;
        }
    }
}
