package dev.weir.kit.redis;

import io.vertx.redis.client.ProtocolVersion;
import io.vertx.redis.client.RedisOptions;
import java.net.URI;
import java.util.Map;

/** Where Redis is. Neither its text nor its errors show the password. */
public final class RedisEndpoint {
    public static final String VARIABLE = "WEIR_REDIS_URL";

    private static final int CONNECT_TIMEOUT_MILLIS = 1_000;
    private static final int MAX_CALLS_IN_FLIGHT = 8_192;

    private final URI uri;

    public RedisEndpoint(String url) {
        this.uri = parse(url.strip());
    }

    public static RedisEndpoint fromEnvironment(Map<String, String> environment) {
        return new RedisEndpoint(environment.getOrDefault(VARIABLE, ""));
    }

    RedisOptions options() {
        RedisOptions options = new RedisOptions()
                // The client would read a plus sign in the password as a space.
                .setConnectionString(uri.toString().replace("+", "%2B"))
                .setPreferredProtocolVersion(ProtocolVersion.RESP2)
                .setMaxPoolSize(1)
                .setMaxWaitingHandlers(MAX_CALLS_IN_FLIGHT);
        options.getNetClientOptions()
                .setSsl(uri.getScheme().equals("rediss"))
                .setHostnameVerificationAlgorithm("HTTPS")
                .setConnectTimeout(CONNECT_TIMEOUT_MILLIS);
        return options;
    }

    private static URI parse(String url) {
        URI uri;
        try {
            uri = URI.create(url);
        } catch (IllegalArgumentException e) {
            throw wrongUrl();
        }
        boolean knownScheme = "redis".equals(uri.getScheme()) || "rediss".equals(uri.getScheme());
        if (!knownScheme || uri.getHost() == null || !uri.getPath().matches("(/[0-9]{0,4})?")) {
            throw wrongUrl();
        }
        return uri;
    }

    private static IllegalStateException wrongUrl() {
        return new IllegalStateException("set " + VARIABLE
                + " to redis://:password@host:port, or rediss:// for TLS, with the password percent-encoded");
    }

    @Override
    public String toString() {
        return uri.getPort() < 0 ? uri.getHost() : uri.getHost() + ":" + uri.getPort();
    }
}
